package window

import (
	"errors"
	"os"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"jvmscope/app/window/screen"
	"jvmscope/app/window/session"
	"jvmscope/app/window/stage"
	"jvmscope/assets"
	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

// ErrNoDisplay says that no window can be opened here.
var ErrNoDisplay = errors.New("the window cannot open")

// Run opens the window and returns when it is closed. It shows the program or lesson at path, or
// the start page if path is empty. jdkHome is the JDK to use, or empty to look for one.
// It must be called from the main goroutine.
func Run(path, jdkHome string) error {
	application, err := newApplication()
	if err != nil {
		return err
	}
	w, err := newWindow(application, jdkHome)
	if err != nil {
		return err
	}
	defer w.session.Close()
	if path != "" {
		w.session.Open(path)
	}
	w.frame.ShowAndRun()
	return nil
}

// window implements session.Window in Fyne.
type window struct {
	application fyne.App
	frame       fyne.Window
	stage       *stage.Stage
	session     *session.Session
	chooser     *dialog.FileDialog
	words       *assets.Catalogue
	folder      fyne.URI // where the user last browsed
}

func newWindow(application fyne.App, jdkHome string) (*window, error) {
	style := scene.DefaultStyle()
	folder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	w := &window{application: application, words: style.Words, folder: storage.NewFileURI(folder)}
	if w.session, err = session.New(w, style, jdkHome); err != nil {
		return nil, err
	}
	w.stage = stage.New(style, &w.session.State, w.session.Do)

	application.SetIcon(fyne.NewStaticResource("icon.png", []byte(assets.Icon)))
	w.frame = application.NewWindow("jvmscope")
	w.frame.SetPadded(false)
	w.frame.SetContent(w.stage)
	w.frame.Resize(fyne.NewSize(1280, 720))
	w.frame.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		if len(dropped) > 0 {
			w.session.Open(dropped[0].Path())
		}
	})
	canvas := w.frame.Canvas()
	canvas.SetOnTypedKey(func(e *fyne.KeyEvent) {
		if canvas.Overlays().Top() == nil {
			w.stage.Key(e)
		} else if e.Name == fyne.KeyEscape && w.chooser != nil {
			w.chooser.Hide()
		}
	})
	canvas.SetOnTypedRune(func(r rune) {
		if canvas.Overlays().Top() == nil {
			w.stage.Rune(r)
		}
	})
	return w, nil
}

func (w *window) Post(f func()) { fyne.Do(f) }

func (w *window) Update(change screen.Change) {
	w.stage.Update(change)
	if title := w.title(); title != w.frame.Title() {
		w.frame.SetTitle(title)
	}
}

// title tells the task bar, and screen readers, what the window shows.
func (w *window) title() string {
	state := &w.session.State
	var parts []string
	switch {
	case state.Problem != nil:
		parts = append(parts, state.Problem.Heading)
	case state.Busy != "":
		parts = append(parts, state.Busy)
	case state.Run != nil:
		parts = append(parts, state.Title, w.words.Say("title.step", "step", w.words.Number(state.Run.Snapshot.Event.Step)))
		if state.Run.Lesson != nil {
			parts = append(parts, state.Run.Lesson.Heading)
		}
	}
	return typeset.Visible(strings.Join(append(parts, "jvmscope"), " · "))
}

func (w *window) Browse(folder bool) {
	w.application.Settings().SetTheme(newDialogTheme(palette.Of(w.session.State.Dark)))
	open := func(uri fyne.URI) {
		if parent, err := storage.Parent(uri); err == nil {
			w.folder = parent
		}
		w.session.Open(uri.Path())
	}
	var chooser *dialog.FileDialog
	if folder {
		chooser = dialog.NewFolderOpen(func(uri fyne.ListableURI, _ error) {
			if uri != nil {
				open(uri)
			}
		}, w.frame)
	} else {
		chooser = dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
			if err != nil {
				dialog.ShowError(err, w.frame)
			} else if file != nil {
				_ = file.Close() // only its path is wanted
				open(file.URI())
			}
		}, w.frame)
		chooser.SetFilter(storage.NewExtensionFileFilter([]string{".java", ".class", ".jar", ".zip", ".yaml"}))
	}
	if location, err := storage.ListerForURI(w.folder); err == nil {
		chooser.SetLocation(location)
	}
	size := w.frame.Canvas().Size()
	w.chooser = chooser
	chooser.Show()
	chooser.Resize(fyne.NewSize(size.Width*0.7, size.Height*0.8))
}
