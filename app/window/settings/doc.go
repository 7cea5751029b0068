// Package settings is what the window remembers from one launch to the next: preferences, layout,
// recent files and progress in the lessons. Start with Load.
package settings
