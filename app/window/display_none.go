//go:build ci

package window

import (
	"fmt"

	"fyne.io/fyne/v2"
)

func newApplication() (fyne.App, error) {
	return nil, fmt.Errorf("%w: this jvmscope was built without one; build it with `make build`", ErrNoDisplay)
}

// systemEvents is never used, as there is no window.
type systemEvents struct{ eventQueue }
