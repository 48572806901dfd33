//go:build unix && !linux

package actor

import "syscall"

// Here a program learns that the server was killed only by the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
