package assets

import _ "embed" // for go:embed

// The fonts, as TrueType files. Their licences lie beside them. They are strings so that nobody
// can change them.
var (
	//go:embed fonts/Inter-Regular.ttf
	Sans string
	//go:embed fonts/Inter-SemiBold.ttf
	SansBold string
	//go:embed fonts/JetBrainsMono-Regular.ttf
	Mono string
	//go:embed fonts/JetBrainsMono-Bold.ttf
	MonoBold string
	// Chinese covers GB2312, and stands in wherever the others lack a character.
	//
	//go:embed fonts/WenQuanYiMicroHei-GB2312.ttf
	Chinese string
)

// Icon is the application's icon, as a PNG file.
//
//go:embed icon.png
var Icon string
