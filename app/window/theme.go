package window

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"jvmscope/viz/palette"
)

// dialogTheme dresses Fyne's own dialogs in the window's colours and zoom. They keep Fyne's font, for which
// it finds fallbacks among the system's, since file names may be in any script.
type dialogTheme struct {
	fyne.Theme
	colors *palette.Palette
	zoom   float32
}

func newDialogTheme(colors *palette.Palette, zoom float32) fyne.Theme {
	return dialogTheme{theme.DefaultTheme(), colors, zoom}
}

func (t dialogTheme) Size(name fyne.ThemeSizeName) float32 { return t.zoom * t.Theme.Size(name) }

func (t dialogTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	switch name {
	case theme.ColorNameBackground, theme.ColorNameOverlayBackground, theme.ColorNameForegroundOnPrimary:
		return t.colors.Paper
	case theme.ColorNameForeground:
		return t.colors.Text
	case theme.ColorNamePrimary:
		return t.colors.Accent.Ink
	case theme.ColorNameSelection:
		return t.colors.Accent.Wash
	case theme.ColorNameButton:
		return t.colors.Neutral.Wash
	case theme.ColorNameSeparator:
		return t.colors.Rule
	}
	if t.colors.Dark {
		return t.Theme.Color(name, theme.VariantDark)
	}
	return t.Theme.Color(name, theme.VariantLight)
}
