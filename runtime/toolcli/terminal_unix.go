//go:build unix && !aix && !solaris

package toolcli

import (
	"os"
	"syscall"
	"unsafe"
)

// isTerminal asks for the window's size, which other character devices, such as /dev/null, do not have.
func isTerminal(f *os.File) bool {
	var size [4]uint16
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, f.Fd(), syscall.TIOCGWINSZ, uintptr(unsafe.Pointer(&size)))
	return errno == 0
}
