module github.com/optlet/optlet

go 1.24
