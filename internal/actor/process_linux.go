package actor

import "syscall"

// dieWithParent covers a server that is killed outright.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
