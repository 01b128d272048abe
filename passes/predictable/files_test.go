package predictable_test

import (
	"testing"

	"github.com/optlet/optlet/internal/filetest"
)

func TestFiles(t *testing.T) { filetest.Run(t) }
