package draw

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"jvmscope/viz/caption"
	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// station is a stop on a class's lane.
type station int

const (
	load station = iota
	verify
	prepare
	resolve
	initialize
	use
	unload
	stationCount
)

func (s station) String() string {
	return [...]string{"load", "verify", "prepare", "resolve", "initialize", "use", "unload"}[s]
}

// progress is how a class stands at a station.
type progress int

const (
	ahead progress = iota
	underWay
	passed
	failed
)

const (
	laneHeight    = 44.0
	laneHeader    = 18.0
	stationRadius = 10.0
	trackY        = 15.5
)

// LanesHeight is the height at which Lanes shows so many classes.
func LanesHeight(classes int) float64 { return laneHeader + laneHeight*float64(max(classes, 1)) + 0.5 }

// Lanes draws each watched class's way through its lifecycle (JVMS §5.3 to §5.5). It keeps in sight
// the class of the event, or else the class to mind, which may be nil.
func Lanes(p scene.Pen, r scene.Rect, s *snapshot.Snapshot, mind *snapshot.Class) {
	if len(s.Classes) == 0 {
		Placeholder(p, r, p.Words.Say("lanes.empty"))
		return
	}
	l := lanes{snapshot: s, nameWidth: r.W * 0.25, width: r.W}
	current, at := currentStation(s)
	header, body := r.CutTop(laneHeader, 0)
	for st := range stationCount {
		style := scene.Sans(12.5, p.Colors.Muted)
		if current >= 0 && st == at {
			style = scene.Bold(12.5, p.Colors.Text)
		}
		p.TextCentred("station/"+st.String(), scene.Pt(r.X+l.x(st), header.Centre().Y-2), p.Words.Say("station."+st.String()), style)
	}

	row := func(i int) scene.Rect { return scene.R(0, laneHeight*float64(i), r.W, laneHeight) }
	var focus scene.Rect
	if current >= 0 {
		focus = row(current)
	} else if mind != nil {
		focus = row(slices.IndexFunc(s.Classes, func(c snapshot.Class) bool { return c.ID == mind.ID }))
	}
	body.H = max(math.Floor(body.H/laneHeight), 1) * laneHeight // no lane shows by half
	p = p.Scroll("lanes", body, laneHeight*float64(len(s.Classes)), focus)
	if current >= 0 {
		halo := l.stationBox(at).Inset(-5, -5).Add(focus.At(0, 0))
		p.Nth("halo", s.Classes[current].ID).Add("ring", scene.Shape{
			Rect: halo, Radius: halo.H / 2, Fill: p.Colors.Now.Wash, Stroke: p.Colors.Now.Ink, Width: 1.5,
		})
	}
	for i := range s.Classes {
		if class := &s.Classes[i]; p.Near(row(i)) {
			l.draw(p.Nth("class", class.ID).At(row(i).At(0, 0), 1), class)
		}
	}
}

type lanes struct {
	snapshot         *snapshot.Snapshot
	nameWidth, width float64
}

func (l lanes) x(st station) float64 {
	return l.nameWidth + (l.width-l.nameWidth-6)*(float64(st)+0.5)/float64(stationCount)
}

func (l lanes) stationBox(st station) scene.Rect {
	if st == resolve { // it holds a count, because resolution is lazy
		return scene.Around(scene.Pt(l.x(st), trackY), 54, 2*stationRadius)
	}
	return scene.Around(scene.Pt(l.x(st), trackY), 2*stationRadius, 2*stationRadius)
}

func (l lanes) draw(p scene.Pen, class *snapshot.Class) {
	tone, name := p.Colors.Loader(class.Loader), scene.MonoBold(13.5, p.Colors.Text)
	if class.Unloaded {
		p = p.Faded(0.35)
	}
	p.Add("box", scene.Shape{Rect: scene.R(pad-3, 3, l.width-2*pad+3, laneHeight-3.5), Radius: 4}) // unseen, to be pointed at
	room, small := l.x(load)-pad-20, scene.Sans(12, tone.Ink)
	p.Text("name", pad, trackY-1, fitClass(p.Style, class.Name, name, room), name)
	p.Text("loader", pad, trackY+18, fitNumbered(p.Style, loaderName(l.snapshot, class.Loader), small, room), small)

	p.Stroke("track", p.Colors.Rule, 2, scene.Pt(l.x(load), trackY), scene.Pt(l.x(unload), trackY))
	reached := load
	for st := range stationCount {
		if progressAt(class, st) != ahead {
			reached = st
		}
	}
	p.Stroke("travelled", tone.Ink, 3, scene.Pt(l.x(load), trackY), scene.Pt(l.x(reached), trackY))
	for st := range stationCount {
		l.drawStation(p.In(st.String()), class, st, tone)
	}

	note, style := laneNote(p.Style, class)
	x := l.x(load) - stationRadius
	p.Text("note", x, trackY+21, p.Fit(note, style, l.width-x-pad), style)
}

func (l lanes) drawStation(p scene.Pen, class *snapshot.Class, st station, tone palette.Tone) {
	stop := scene.Shape{Rect: l.stationBox(st), Radius: stationRadius, Fill: p.Colors.Paper, Stroke: p.Colors.Rule, Width: 2}
	state, centre := progressAt(class, st), stop.Rect.Centre()
	switch state {
	case underWay:
		stop.Fill, stop.Stroke, stop.Ink = tone.Wash, tone.Ink, tone.Ink
	case passed:
		stop.Fill, stop.Stroke, stop.Ink = tone.Ink, tone.Ink, p.Colors.Paper
	case failed:
		stop.Fill, stop.Stroke = p.Colors.Bad.Ink, p.Colors.Bad.Ink
	case ahead:
	}
	counted := st == resolve && (state == underWay || state == passed)
	if counted {
		stop.Text = fmt.Sprintf("%d/%d", class.Resolved, class.Resolvable)
		stop.Font = scene.Bold(min(11.5, 76/float64(len(stop.Text))), stop.Ink).Font
	}
	p.Add("stop", stop)
	switch {
	case counted:
	case state == underWay:
		p.Fill("dot", scene.Around(centre, 8, 8), 4, tone.Ink)
	case state == passed:
		Tick(p.Moving(scene.Motion{Grow: true}), "tick", centre, stationRadius, p.Colors.Paper)
	case state == failed:
		Cross(p, "cross", centre, stationRadius, p.Colors.Paper)
	}
}

func progressAt(class *snapshot.Class, st station) progress {
	if class.Failure != nil && string(class.Failure.Phase) == st.String() {
		return failed
	}
	var begun, done bool
	switch st {
	case load:
		done = class.Stage >= snapshot.Loaded
	case verify:
		done = class.Stage >= snapshot.Verified
	case prepare:
		done = class.Stage >= snapshot.Prepared
	case resolve:
		begun = class.Stage >= snapshot.Prepared
		done = begun && class.Resolved == class.Resolvable
	case initialize:
		begun, done = class.Stage == snapshot.Initializing, class.Stage == snapshot.Initialized
	case use:
		done = class.Used
	default:
		done = class.Unloaded
	}
	switch {
	case done:
		return passed
	case begun:
		return underWay
	default:
		return ahead
	}
}

// currentStation finds the lane and station of the snapshot's event. The lane is -1 if it has none.
func currentStation(s *snapshot.Snapshot) (lane int, at station) {
	e := &s.Event
	at, ok := map[event.Kind]station{
		event.ClassLoad: load, event.ClassCheck: verify, event.ClassVerify: verify, event.ClassPrepare: prepare,
		event.ClassResolve: resolve, event.ClassInit: initialize, event.ClassReady: initialize, event.ClassUnload: unload,
	}[e.Kind]
	for st := range stationCount {
		if e.Kind == event.ClassError && string(e.Phase) == st.String() {
			at, ok = st, true
		}
	}
	for i, class := range slices.Backward(s.Classes) {
		if ok && class.Name == e.Class && class.Loader == e.Loader.ID {
			return i, at
		}
	}
	return -1, at
}

// laneNote tells what is most worth knowing about a class just now.
func laneNote(style scene.Style, class *snapshot.Class) (string, scene.Type) {
	plain := scene.Sans(12, style.Colors.Muted)
	var parts []string
	switch {
	case class.Failure != nil:
		return caption.Simple(class.Failure.Exception), scene.Bold(12, style.Colors.Bad.Ink)
	case class.Unloaded:
		return style.Words.Say("lanes.unloaded"), plain
	case class.Stage == snapshot.Loaded:
		return style.Words.Say("lanes.unlinked"), plain
	case class.Stage == snapshot.Prepared:
		parts = append(parts, style.Words.Say("lanes.uninitialized"))
	case class.Stage == snapshot.Initializing:
		parts = append(parts, style.Words.Say("lanes.initializing", "trigger", string(class.Trigger)))
	}
	for _, field := range class.Statics {
		parts = append(parts, field.Name+" = "+field.Value.Text)
	}
	return strings.Join(parts, separator), plain
}
