package vm

import (
	"slices"

	"jvmscope/loader"
	"jvmscope/vm/snapshot"
)

func (m *Machine) readLoaders() []snapshot.Loader {
	loaders := make([]snapshot.Loader, len(m.loaders))
	for i, state := range m.loaders {
		info := m.registry.LoaderInfo(loader.ID(i))
		loaders[i] = snapshot.Loader{
			Loader: m.describeLoader(loader.ID(i)), Type: state.class, Parent: int(info.Parent),
			BuiltIn: info.BuiltIn, Internal: info.Transparent, Unloaded: state.unloaded, Sources: m.searchPath(state.object),
		}
		for _, source := range state.sources {
			if !slices.Contains(loaders[i].Sources, source) {
				loaders[i].Sources = append(loaders[i].Sources, source)
			}
		}
	}
	loaders[loader.Bootstrap].Parent = snapshot.NoParent
	for _, module := range m.registry.Modules() {
		loaders[module.Loader].Modules = append(loaders[module.Loader].Modules, module.Name)
	}
	for _, class := range m.registry.Classes() {
		if class != nil && class.File != nil && class.JDK {
			loaders[class.Loader].JDKClasses++
		}
	}
	for _, lane := range m.story.classes {
		if lane.class != nil && !lane.class.JDK {
			loaders[lane.loader].Defined = append(loaders[lane.loader].Defined, lane.name)
		}
	}
	m.registry.EachInitiated(func(id loader.ID, class *loader.Class) {
		if !class.JDK {
			loaders[id].Initiated = append(loaders[id].Initiated, displayName(class))
			if loaders[id].Definers == nil {
				loaders[id].Definers = map[string]int{}
			}
			loaders[id].Definers[displayName(class)] = int(class.Loader)
		}
	})
	for i := range loaders {
		slices.Sort(loaders[i].Initiated)
		slices.Sort(loaders[i].Modules)
	}
	return loaders
}

// searchPath reads the class path of the application loader or of a URLClassLoader.
func (m *Machine) searchPath(object Ref) []string {
	if object == 0 {
		return nil
	}
	if class := m.ClassOf(object); !class.Extends("java/net/URLClassLoader") && !class.Extends("jdk/internal/loader/BuiltinClassLoader") {
		return nil
	}
	classPath := m.GetRef(object, "ucp")
	if classPath == 0 {
		return nil
	}
	list := m.GetRef(classPath, "path")
	var sources []string
	for _, url := range m.Refs(m.GetRef(list, "elementData"))[:m.GetInt(list, "size")] {
		if url != 0 {
			location := m.TextOf(m.GetRef(url, "protocol")) + ":" + m.TextOf(m.GetRef(url, "file"))
			sources = append(sources, m.describeSource(loader.Origin{Source: location}))
		}
	}
	return sources
}
