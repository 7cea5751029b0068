package scene

// Scrolling is what is remembered from one scene to the next, so that panes keep their place.
type Scrolling struct {
	Offsets map[string]float64 // by Scroller ID
	// Follow makes each scroller bring its focus into sight. Using the wheel turns it off.
	Follow bool
}

// Remembering makes scrollers start from where they were.
func (p Pen) Remembering(s *Scrolling) Pen {
	p.scrolling = s
	return p
}

// Scroll shows content of some height within view, and returns the pen for that content, whose
// origin is its top left corner. It scrolls as little as brings focus into sight.
func (p Pen) Scroll(name string, view Rect, height float64, focus Rect) Pen {
	id, limit := p.ID(name), max(height-view.H, 0)
	offset := p.scrolling.Offsets[id]
	if p.scrolling.Follow && !focus.Empty() {
		offset = min(max(offset, focus.Bottom()-view.H), focus.Y)
	}
	offset = max(min(offset, limit), 0)
	if limit > 0.5 {
		p.scene.Scrollers = append(p.scene.Scrollers, Scroller{id, p.OnScene(view), offset, limit})
		thumb := max(view.H*view.H/height, 24)
		p.Faded(0.6).Fill(name+".thumb", R(view.Right()-6, view.Y+(view.H-thumb)*offset/limit, 4, thumb), 2, p.Colors.Muted)
	}
	return p.In(name).Clipped(view).At(Pt(view.X, view.Y-offset), 1)
}
