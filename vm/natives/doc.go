// Package natives supplies the native methods of the JDK's class library. All the rest of that
// library is the JDK's own bytecode.
//
// Each file serves one corner of the library, and adds its classes to the Table. To see how a
// native is written, read vm.Native and then object.go.
package natives
