package assets

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
)

//go:embed text/*/*.yaml
var texts embed.FS

// Catalogue holds the user-facing text of one language, by key. Text has named gaps: {class}.
type Catalogue struct {
	language string
	entries  map[string]string
}

// Languages lists the codes of the catalogues.
func Languages() []string {
	folders, _ := texts.ReadDir("text") // embedded, so it is there
	var codes []string
	for _, folder := range folders {
		codes = append(codes, folder.Name())
	}
	return codes
}

// Text reads the catalogue of a language.
func Text(language string) (*Catalogue, error) {
	if !slices.Contains(Languages(), language) {
		return nil, fmt.Errorf("there is no translation into %q; the languages are: %s",
			language, strings.Join(Languages(), ", "))
	}
	c := &Catalogue{language: language, entries: map[string]string{}}
	files, _ := fs.Glob(texts, path.Join("text", language, "*.yaml")) // the pattern is well formed
	for _, file := range files {
		if err := c.read(file); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return c, nil
}

func (c *Catalogue) read(file string) error {
	data, err := texts.ReadFile(file)
	if err != nil {
		return err
	}
	var entries map[string]string
	if err := yaml.Unmarshal(data, &entries); err != nil {
		return err
	}
	for key, text := range entries {
		if c.Has(key) {
			return fmt.Errorf("another file has the key %s too", key)
		}
		c.entries[key] = text
	}
	return nil
}

// Language is the code of the catalogue's language.
func (c *Catalogue) Language() string { return c.language }

// English is the catalogue that all others translate.
func English() *Catalogue {
	c, err := Text("en")
	if err != nil {
		panic(err) // a broken build, which any test catches
	}
	return c
}

// Has reports whether there is text for key.
func (c *Catalogue) Has(key string) bool { return c.entries[key] != "" }

// Say returns the text for key with its gaps filled from pairs of name and value.
// Values are never searched for gaps. An unknown key stands for itself.
func (c *Catalogue) Say(key string, namesAndValues ...string) string {
	text, ok := c.entries[key]
	if !ok {
		return key
	}
	var said strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "{")
		name, after, isGap := strings.Cut(rest, "}")
		if !isGap {
			return said.String() + text
		}
		said.WriteString(before + valueOf(name, namesAndValues))
		text = after
	}
}

func valueOf(name string, namesAndValues []string) string {
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		if namesAndValues[i] == name {
			return namesAndValues[i+1]
		}
	}
	return "{" + name + "}"
}

// Count says key with the gap {n} filled, or key.one if n is 1.
func (c *Catalogue) Count(key string, n int) string {
	if n == 1 && c.Has(key+".one") {
		key += ".one"
	}
	return c.Say(key, "n", c.Number(int64(n)))
}

// Number writes a count with its thousands grouped.
func (c *Catalogue) Number(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + c.Say("number.thousands") + digits[i:]
	}
	return digits
}

// List joins items as a sentence does: a, b and c.
func (c *Catalogue) List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return c.Say("list.and", "first", strings.Join(items[:last], c.Say("list.comma")), "last", items[last])
}
