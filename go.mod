module github.com/optlet/optlet

go 1.24.0

require (
	github.com/mailru/easyjson v0.9.2
	github.com/tetratelabs/wazero v1.11.0
)

require (
	github.com/josharian/intern v1.0.0 // indirect
	golang.org/x/sys v0.38.0 // indirect
)
