package natives

import (
	"slices"
	"strings"

	"jvmscope/vm"
)

// isBuiltInLibrary says which of the JDK's C libraries need no loading, since their natives are
// supplied or refused here.
func isBuiltInLibrary(name string) bool {
	return slices.Contains([]string{"java", "jimage", "net", "extnet", "nio", "zip", "management", "management_ext", "awt", "rmi"}, name)
}

func libraryNatives() vm.Natives {
	natives := vm.Natives{}
	// One of these is the first that a program with windows or graphics runs into.
	for _, class := range []string{"java/awt/Component", "sun/awt/X11GraphicsEnvironment", "sun/awt/image/ImageRepresentation", "sun/java2d/SurfaceData"} {
		natives[class] = methods{"*": vm.Unsupported("AWT and Swing can neither draw nor open windows in jvmscope")}
	}
	// These classes of AWT are plain Java, apart from telling C code where their fields are. So
	// rectangles, colours and the pixels of images work, though nothing can be drawn or shown.
	for _, class := range strings.Fields(`
		java/awt/Color java/awt/Dimension java/awt/Font java/awt/Insets java/awt/Rectangle java/awt/Toolkit sun/java2d/Disposer
		java/awt/image/BufferedImage java/awt/image/ColorModel java/awt/image/IndexColorModel java/awt/image/Kernel
		java/awt/image/Raster java/awt/image/SampleModel java/awt/image/SinglePixelPackedSampleModel
		sun/awt/image/ByteComponentRaster sun/awt/image/BytePackedRaster
		sun/awt/image/IntegerComponentRaster sun/awt/image/ShortComponentRaster`) {
		natives[class] = methods{"initIDs": nothing}
	}
	return natives
}
