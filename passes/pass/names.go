package pass

import "github.com/optlet/optlet/ir"

// renumbering is a Body whose printer may name a value otherwise than the source did.
type renumbering interface{ PrintedNames() func(ir.Value) string }

// PrintedNames returns a function that names a label, or a value with a result,
// as the function's Listing does now. Body.Describe names it as the source did.
func (c *Context) PrintedNames() func(ir.Value) string {
	if body, ok := c.Body.(renumbering); ok {
		return body.PrintedNames()
	}
	return c.Body.Describe
}
