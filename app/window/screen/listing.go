package screen

// compact reports whether there is room for two panes at most: in a presentation, or zoomed in.
func (c *composer) compact() bool { return c.state.Presenting || c.view.Size.X < 1100 }
