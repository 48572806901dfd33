//go:build !unix

package actor

import "os/exec"

// Without process groups, only the command itself is ended.

func isolate(*exec.Cmd) {}
func killAll(*exec.Cmd) {}
