// Package event names what a running VM reports. A step is one event in watched code.
//
// Start with the table in kind.go, then read Event.
package event
