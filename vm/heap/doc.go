// Package heap lays out Java objects in guest memory, allocates them and collects them.
//
// Start with Header and KlassRecord, which are all that the executor and the collector know
// about objects and classes. Then read Collection.
package heap
