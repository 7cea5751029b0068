//go:build !ci

package window

import (
	"errors"
	"fmt"
	"io"
	"log"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/go-gl/glfw/v3.4/glfw"
)

func newApplication() (fyne.App, error) {
	if err := probeDisplay(); err != nil {
		return nil, fmt.Errorf("%w: there is no display with OpenGL 2 (%w). Start it from a desktop, or use `jvmscope run`, `trace` or `export`, which need none",
			ErrNoDisplay, err)
	}
	app.SetMetadata(fyne.AppMetadata{ID: "dev.jvmscope.app", Name: "jvmscope", Migrations: map[string]bool{"fyneDo": true}})
	return app.New(), nil
}

// probeDisplay opens a hidden window first, because Fyne panics or exits where it cannot open its own.
func probeDisplay() (err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard) // GLFW logs what it then fails on
	defer func() {
		if recover() != nil {
			err = errors.New("no display answers")
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	defer glfw.Terminate()
	_, err = glfw.CreateWindow(1, 1, "", nil, nil)
	return err
}

// systemEvents is GLFW's event queue, which Fyne polls.
type systemEvents struct{}

func (systemEvents) await(limit time.Duration) { glfw.WaitEventsTimeout(limit.Seconds()) }
func (systemEvents) wake()                     { glfw.PostEmptyEvent() }
