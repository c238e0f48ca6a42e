//go:build !windows && (!unix || aix || solaris)

package toolcli

import "os"

// isTerminal cannot tell with package syscall alone, so approvals are denied.
func isTerminal(*os.File) bool { return false }
