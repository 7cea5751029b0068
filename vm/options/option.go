package options

import (
	"strings"
)

// Form says how an option and its value are written.
type Form uint8

// The forms, each with an example.
const (
	Switch   Form = iota // -Xint
	Separate             // -cp PATH; a name with two dashes also takes =PATH
	Joined               // -Xmx64m
	Scoped               // -ea, or -ea:p.Main
	Boolean              // -XX:+FullGCALot, -XX:-FullGCALot
)

// Option is one row of the [Table].
type Option struct {
	Names   []string // a Boolean's are written without the sign: -XX:FullGCALot
	Form    Form
	Value   string // what help calls the value
	Default string // as it would be written; "+" or "-" for a Boolean
	Help    string

	launcher bool // HotSpot's launcher takes it for itself, so it is not among the VM's arguments
	apply    action
}

type action func(p *parsing, value string) error

// Flag is an option that a sub-command adds, such as trace's -o.
type Flag struct {
	Names []string
	Value string // what help calls the value; empty for a flag that takes none
	Help  string
	Set   func(value string) error
}

// StringFlag is a [Flag] that stores its value.
func StringFlag(target *string, name, value, help string) Flag {
	return Flag{Names: []string{name}, Value: value, Help: help, Set: func(v string) error { *target = v; return nil }}
}

func (f Flag) option() Option {
	o := Option{Names: f.Names, Value: f.Value, Help: f.Help, launcher: true}
	o.apply = func(_ *parsing, value string) error { return f.Set(value) }
	if f.Value != "" {
		o.Form = Separate
	}
	return o
}

// match reports whether arg is this option under that name. If the value is not part of arg, it comes next.
func (o *Option) match(name, arg string) (value string, valueFollows, ok bool) {
	switch o.Form {
	case Switch:
		ok = arg == name
	case Separate:
		if arg == name {
			return "", true, true
		}
		value, ok = strings.CutPrefix(arg, name+"=")
		ok = ok && strings.HasPrefix(name, "--")
	case Joined:
		value, ok = strings.CutPrefix(arg, name)
	case Scoped:
		if arg == name {
			return "", false, true
		}
		value, ok = strings.CutPrefix(arg, name+":")
	case Boolean:
		for _, sign := range []string{"+", "-"} {
			if arg == withSign(name, sign) {
				return sign, false, true
			}
		}
	}
	return value, false, ok
}

func withSign(name, sign string) string { return strings.Replace(name, ":", ":"+sign, 1) }

// Synopsis shows how the option is written, such as "-cp, -classpath, --class-path PATH".
func (o *Option) Synopsis() string {
	names := strings.Join(o.Names, ", ")
	switch o.Form {
	case Separate:
		return names + " " + o.Value
	case Joined:
		return names + "<" + o.Value + ">"
	case Scoped:
		return names + "[:" + o.Value + "]"
	case Boolean:
		return withSign(names, "[+|-]")
	default:
		return names
	}
}
