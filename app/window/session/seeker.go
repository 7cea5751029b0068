package session

import (
	"context"
	"strings"

	"jvmscope/app/program"
	"jvmscope/app/window/screen"
	"jvmscope/loader/jdk"
	"jvmscope/viz/draw"
	"jvmscope/viz/graph"
	"jvmscope/viz/scene"
	"jvmscope/vm/replay"
	"jvmscope/vm/snapshot"
	"jvmscope/vm/when"
)

// subject is a run to look at.
type subject struct {
	recording *replay.Recording
	sources   *program.Sources
	jdk       jdk.JDK
	program   *program.Program // nil in a lesson
}

// seeker turns steps into moments. It runs on a worker, which alone touches the replaying VM.
type seeker struct {
	subject
	style   scene.Style
	layouts *graph.Engine
	files   map[sourceKey]*draw.Source
}

type sourceKey struct {
	class  string
	loader int
}

// serve answers each wanted step until ctx ends.
func (k *seeker) serve(ctx context.Context, wanted <-chan int64, answer func(int64, screen.Moment)) error {
	cursor, err := k.recording.NewCursor()
	if err != nil {
		return err
	}
	defer cursor.Close()
	for {
		select {
		case <-ctx.Done():
			return nil
		case step := <-wanted:
			s, err := cursor.Seek(ctx, step)
			if err != nil {
				return err
			}
			tree, err := draw.NewTree(k.style, k.layouts, s, draw.CurrentRequest(s), draw.Compact())
			if err != nil {
				return err
			}
			answer(step, screen.Moment{Snapshot: s, Tree: tree, Source: k.source(s)})
		}
	}
}

// source is that of the running method. Before and after the program runs, it is the main class's.
func (k *seeker) source(s *snapshot.Snapshot) *draw.Source {
	key, file := sourceKey{loader: -1}, ""
	var origins []string
	if frame := draw.WatchedFrame(s); frame != nil {
		key, file, origins = sourceKey{frame.Class, frame.Loader}, frame.File, s.Loaders[frame.Loader].Sources
	} else if landmarks := k.recording.Progress().Landmarks; len(landmarks) > 0 {
		key.class = landmarks[0].Class // the launcher's request
	}
	source, known := k.files[key]
	if !known {
		if found, ok := k.sources.Find(key.class, file, origins...); ok {
			source = draw.NewSource(found.Name, k.withoutMarkers(found.Text))
		}
		k.files[key] = source
	}
	return source
}

// withoutMarkers drops the comments by which a lesson names its stops. They are not for the learner.
func (k *seeker) withoutMarkers(source string) string {
	if k.program != nil {
		return source
	}
	lines := strings.Split(source, "\n")
	for number := range when.MarkersIn(source) {
		line := lines[number-1]
		lines[number-1] = line[:strings.LastIndex(line, "//")]
	}
	return strings.Join(lines, "\n")
}
