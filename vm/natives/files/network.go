package files

import (
	"bytes"
	"strings"

	"jvmscope/vm"
)

func noNetwork() vm.Native { return vm.Unsupported("jvmscope has no network") }

// networkNatives describe a machine that knows only the name localhost and has no sockets. The classes
// still initialize, so that URLs and addresses work, and opening a socket fails with a clear error.
func networkNatives() vm.Natives {
	minusOne := always(vm.IntValue(-1))
	natives := vm.Natives{
		"java/net/InetAddress":            {"init": nothing},
		"java/net/Inet4Address":           {"init": nothing},
		"java/net/Inet6Address":           {"init": nothing},
		"java/net/InetAddressImplFactory": {"isIPv6Supported": always(no)},
		"java/net/Inet4AddressImpl": {
			"getLocalHostName":  func(c *vm.Call) error { return c.ReturnRef(c.NewText(localhost)) },
			"lookupAllHostAddr": vm.Sequence(lookUpName, returnOneAddress),
			"getHostByAddr":     lookUpAddress,
		},
		// SecureRandom stirs the list of interfaces into its seed.
		"java/net/NetworkInterface": {
			"init": nothing, "getAll": always(null), "getByName0": always(null), "getByIndex0": always(null),
			"getByInetAddress0": always(null), "boundInetAddress0": always(no),
		},
		"java/net/DatagramPacket":                  {"init": nothing},
		"java/net/PlainSocketImpl":                 {"initProto": nothing},
		"java/net/PlainDatagramSocketImpl":         {"init": nothing},
		"java/net/SocketInputStream":               {"init": nothing},
		"java/net/SocketOutputStream":              {"init": nothing},
		"java/net/AbstractPlainSocketImpl":         {"isReusePortAvailable0": always(no)},
		"java/net/AbstractPlainDatagramSocketImpl": {"isReusePortAvailable0": always(no)},
		"sun/net/spi/DefaultProxySelector":         {"init": always(no)},
		"sun/net/dns/ResolverConfigurationImpl":    {"fallbackDomain0": always(null)},
		"sun/nio/ch/UnixDomainSockets":             {"init": always(no)},
		"sun/nio/ch/Net": {
			"initIDs": nothing, "isIPv6Available0": always(no), "isReusePortAvailable0": always(no),
			"isExclusiveBindAvailable": minusOne, "shouldShutdownWriteBeforeClose0": always(no),
			// The events of poll(2).
			"pollinValue": always(1), "polloutValue": always(4), "pollconnValue": always(4),
			"pollerrValue": always(8), "pollhupValue": always(16), "pollnvalValue": always(32),
		},
		// System.inheritedChannel looks at a copy of stdin, and finds that it is no socket. So it never
		// uses the /dev/null that it opens.
		"sun/nio/ch/InheritedChannel": {
			"initIDs": nothing, "open0": minusOne, "soType0": minusOne, "close0": nothing,
			"dup": func(c *vm.Call) error { return c.Return(c.Arg(0)) },
		},
		"jdk/net/LinuxSocketOptions": {
			"quickAckSupported0": always(no), "keepAliveOptionsSupported0": always(no), "incomingNapiIdSupported0": always(no),
		},
	}
	for _, class := range []string{
		"java/net/Inet6AddressImpl", "java/net/SocketCleanable", "sun/net/PortConfig", "sun/net/sdp/SdpSupport",
		"sun/nio/ch/DatagramChannelImpl", "sun/nio/ch/DatagramDispatcher", "sun/nio/ch/SocketDispatcher",
		"sun/nio/ch/NativeSocketAddress", "sun/nio/ch/UnixAsynchronousSocketChannelImpl",
		"sun/nio/ch/EPoll", "sun/nio/ch/EventFD", "sun/nio/ch/PollSelectorImpl",
	} {
		natives[class] = map[string]vm.Native{}
	}
	for _, methods := range natives {
		methods["*"] = noNetwork()
	}
	return natives
}

const (
	localhost            = "localhost"
	unknownHostException = "java/net/UnknownHostException"
)

func loopback() []byte { return []byte{127, 0, 0, 1} }

func lookUpName(c *vm.Call) error {
	if name := c.TextOf(c.RefArg(1)); !strings.EqualFold(name, localhost) {
		return vm.Throwf(unknownHostException, "%s: jvmscope has no network", name)
	}
	return c.ConstructBoot("java/net/Inet4Address", "(Ljava/lang/String;[B)V", c.Arg(1), vm.Value(c.NewBytes(loopback())))
}

func returnOneAddress(c *vm.Call) error {
	return c.ReturnRef(c.ArrayOf("java/net/InetAddress", vm.Ref(c.Outcome())))
}

func lookUpAddress(c *vm.Call) error {
	if !bytes.Equal(c.Bytes(c.RefArg(1)), loopback()) {
		return vm.Throw(unknownHostException)
	}
	return c.ReturnRef(c.NewText(localhost))
}
