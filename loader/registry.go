package loader

import (
	"slices"

	"jvmscope/classfile"
	"jvmscope/loader/cow"
	"jvmscope/loader/verify"
)

// Registry holds the loaders and classes of one VM.
type Registry struct {
	State
	config Config
	// refusal is a loader's answer to a Need that it could not meet.
	refusal *refusal
	// booting holds the bootstrap classes whose supertypes are being loaded.
	booting []string
}

// Config is what a Registry needs from its VM.
type Config struct {
	Library  *Library
	Observer Observer
	// Verifies says whether a class's code is to be verified.
	Verifies func(*Class) bool
	// Injected gives the fields that the VM adds to bootstrap classes, by class name.
	Injected map[string][]classfile.Field
	// FieldsOffset is where an object's fields start; StaticsOffset likewise in a Class object.
	FieldsOffset, StaticsOffset uint32
}

// Observer is told of each step in a class's life as soon as the Registry shows it.
type Observer interface {
	SupertypesChecked(loader ID, file *classfile.Class, origin Origin)
	// Created is told of arrays and primitives too.
	Created(class *Class)
	CodeChecked(class *Class)
	Verified(class *Class)
	Prepared(class *Class)
	// Resolved is given what the entry now points at: a class and perhaps one of its members.
	Resolved(class *Class, index int, target *Class, member string)
	LinkingFailed(class *Class, phase Phase, failure *Exception)
	// ModuleHash is the identity hash of a Module object, which messages show.
	ModuleHash(module ModuleID) int32
}

// Phase is a part of linking.
type Phase string

// The phases.
const (
	Verification Phase = "verify"
	Preparation  Phase = "prepare"
	Resolution   Phase = "resolve"
)

// Info describes a class loader.
type Info struct {
	Description string // as in messages: 'app', or MyLoader @1b6d3586
	Parent      ID
	// BuiltIn marks the bootstrap, platform and app loaders, and Platform the first two.
	BuiltIn, Platform bool
	// Transparent marks a loader that holds one reflection accessor, and leaves the rest to Parent.
	Transparent bool
}

// State is all that changes in a Registry. Tables that only grow are shared between copies.
type State struct {
	loaders []Info
	classes []*Class // by ID; nil once unloaded
	methods []*Method
	fields  []*Field
	links   []*linkage // by class ID

	// known maps an initiating loader and a name to a class (JVMS §5.3).
	known       cow.Map[key, *Class]
	arrays      cow.Map[*Class, *Class] // by component
	failures    cow.Map[entry, *Exception]
	constraints cow.Map[string, []constraint]
	modules     modules

	// epoch tells the linkages that this State may write from those shared with a saved one.
	epoch *epoch
}

type epoch struct{ _ byte }

type key struct {
	loader ID
	name   string
}

// linkage is the changing part of one class.
type linkage struct {
	epoch *epoch
	Progress
	verification verify.Progress
	nestHost     *Class
	nestProblem  string
	// entries holds, for each resolved pool entry, the ID of its class, field or method.
	entries []uint32
}

// Progress is how far a class has been linked.
type Progress struct {
	Verified, Prepared bool
	Resolved           int // pool entries
}

// NewRegistry makes a Registry with only the bootstrap loader.
func NewRegistry(config Config) *Registry {
	return &Registry{config: config, State: State{
		loaders: []Info{{Description: "'bootstrap'", BuiltIn: true, Platform: true}},
		classes: []*Class{nil}, methods: []*Method{nil}, fields: []*Field{nil}, links: []*linkage{nil},
		epoch: new(epoch),
	}}
}

// Save returns the present state. It stays as it is, whatever the Registry goes on to do.
func (r *Registry) Save() *State {
	saved := r.share()
	r.epoch = new(epoch)
	return &saved
}

// Restore goes to a state that this Registry or another has saved.
func (r *Registry) Restore(saved *State) { r.State = saved.share() }

func (s *State) share() State {
	return State{
		loaders: slices.Clip(s.loaders), classes: slices.Clip(s.classes),
		methods: slices.Clip(s.methods), fields: slices.Clip(s.fields), links: slices.Clone(s.links),
		known: s.known.Share(), arrays: s.arrays.Share(), failures: s.failures.Share(),
		constraints: s.constraints.Share(), modules: s.modules.share(), epoch: new(epoch),
	}
}

// edit returns a class's linkage for writing.
func (r *Registry) edit(class *Class) *linkage {
	link := r.links[class.ID]
	if link.epoch != r.epoch {
		copied := *link
		copied.epoch, copied.entries = r.epoch, slices.Clone(link.entries)
		link = &copied
		r.links[class.ID] = link
	}
	return link
}

// AddLoader registers a class loader.
func (r *Registry) AddLoader(info Info) ID {
	r.loaders = append(r.loaders, info)
	return ID(len(r.loaders) - 1)
}

// LoaderInfo describes a loader.
func (r *Registry) LoaderInfo(id ID) Info { return r.loaders[id] }

// Classes lists the classes by ID, with nil for 0 and for those unloaded. It must not be changed.
func (r *Registry) Classes() []*Class { return r.classes }

// Class finds a class by its ID.
func (r *Registry) Class(id int) *Class { return r.classes[id] }

// Method finds a method by its ID.
func (r *Registry) Method(id int) *Method { return r.methods[id] }

// Field finds a field by its ID.
func (r *Registry) Field(id int) *Field { return r.fields[id] }

// Progress says how far a class has been linked.
func (r *Registry) Progress(class *Class) Progress { return r.links[class.ID].Progress }

// Find returns the class that a loader is an initiating loader of, or nil.
func (r *Registry) Find(loader ID, name string) *Class { return r.known.Get(key{loader, name}) }

// EachInitiated visits, in no fixed order, the classes that a loader knows but did not define.
func (r *Registry) EachInitiated(visit func(loader ID, class *Class)) {
	for k, class := range r.known.All() {
		if k.loader != class.Loader {
			visit(k.loader, class)
		}
	}
}

// Unload forgets classes and loaders that nothing can reach any more (JLS §12.7).
func (r *Registry) Unload(classes []*Class, isDead func(ID) bool) {
	r.classes, r.methods, r.fields = slices.Clone(r.classes), slices.Clone(r.methods), slices.Clone(r.fields)
	for _, class := range classes {
		r.classes[class.ID] = nil
		r.edit(class).entries = nil
		r.arrays.Delete(class)
		for i := range class.Methods {
			r.methods[class.Methods[i].ID] = nil
		}
		for i := range class.Fields {
			r.fields[class.Fields[i].ID] = nil
		}
	}
	r.known.DeleteFunc(func(k key, _ *Class) bool { return isDead(k.loader) })
	r.modules.packages.DeleteFunc(func(k key, _ ModuleID) bool { return isDead(k.loader) })
	r.failures.DeleteFunc(func(e entry, _ *Exception) bool { return r.classes[e.class] == nil })
	r.forgetConstraints(isDead)
}
