//go:build !linux

package standin

import "syscall"

func tiedToParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{} }
