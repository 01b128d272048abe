package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/mailru/easyjson/gen"

	"github.com/optlet/optlet/wasm/wire"
)

// typeScriptTypes returns an interface for each struct that travels as JSON.
func typeScriptTypes() ([]byte, error) {
	var t translator
	t.out.WriteString("// Code generated from wasm/wire by `make generate`. DO NOT EDIT.\n")
	for _, value := range slices.Concat(wire.Requests(), wire.Replies()) {
		t.spell(reflect.TypeOf(value))
	}
	for i := 0; i < len(t.structs); i++ { // declaring a struct may find more
		t.declare(t.structs[i])
	}
	return t.out.Bytes(), t.err
}

type translator struct {
	out     bytes.Buffer
	structs []reflect.Type
	err     error
}

// spell returns the TypeScript for a type, and notes the structs in it.
func (t *translator) spell(typ reflect.Type) string {
	switch kind := typ.Kind(); {
	case kind == reflect.Pointer:
		return t.spell(typ.Elem())
	case kind == reflect.Slice:
		return t.spell(typ.Elem()) + "[]"
	case kind == reflect.Bool:
		return "boolean"
	case reflect.Int <= kind && kind <= reflect.Float64:
		return "number"
	case kind == reflect.String:
		if choices := t.constants(typ); len(choices) > 0 {
			return strings.Join(choices, " | ")
		}
		return "string"
	case kind != reflect.Struct:
		t.err = fmt.Errorf("no TypeScript for the type %v", typ)
	case !slices.Contains(t.structs, typ):
		t.structs = append(t.structs, typ)
	}
	return typ.Name()
}

func (t *translator) declare(typ reflect.Type) {
	t.out.WriteString("\n")
	t.comment("", t.comments(typ)[""])
	fmt.Fprintf(&t.out, "export interface %s {\n", typ.Name())
	for _, field := range reflect.VisibleFields(typ) {
		if field.Anonymous || !field.IsExported() || field.Tag.Get("json") == "-" {
			continue
		}
		name := gen.LowerCamelCaseFieldNamer{}.GetJSONFieldName(typ, field)
		owner := typ
		if embedding := field.Index[:len(field.Index)-1]; len(embedding) > 0 {
			owner = typ.FieldByIndex(embedding).Type
		}
		t.comment("  ", strings.Replace(t.comments(owner)[field.Name], field.Name, "`"+name+"`", 1))
		if isRequest(typ.Name()) {
			fmt.Fprintf(&t.out, "  %s?: %s | undefined;\n", name, t.spell(field.Type))
		} else {
			fmt.Fprintf(&t.out, "  %s: %s;\n", name, t.spell(field.Type))
		}
	}
	t.out.WriteString("}\n")
}

func (t *translator) comment(indent, text string) {
	if text != "" {
		fmt.Fprintf(&t.out, "%s/** %s */\n", indent, strings.Join(strings.Fields(text), " "))
	}
}

// comments returns the comment of each field of a struct, and its own under "".
func (t *translator) comments(typ reflect.Type) map[string]string {
	comments := map[string]string{}
	t.walk(typ.PkgPath(), typ.Name(), comments)
	return comments
}

func (t *translator) walk(path, name string, comments map[string]string) {
	for _, declaration := range t.declarations(path) {
		spec, isType := declaration.Specs[0].(*ast.TypeSpec)
		if !isType || spec.Name.Name != name {
			continue
		}
		switch body := spec.Type.(type) {
		case *ast.SelectorExpr: // wire defines types only from the root package's
			t.walk(rootPath, body.Sel.Name, comments)
		case *ast.StructType:
			for _, field := range body.Fields.List {
				if len(field.Names) > 0 {
					comments[field.Names[0].Name] = field.Doc.Text()
				}
			}
		}
		comments[""] = declaration.Doc.Text()
	}
}

// constants returns the literals that are declared with a type.
func (t *translator) constants(typ reflect.Type) (literals []string) {
	for _, declaration := range t.declarations(typ.PkgPath()) {
		for _, spec := range declaration.Specs {
			if value, ok := spec.(*ast.ValueSpec); ok && declaration.Tok == token.CONST && fmt.Sprint(value.Type) == typ.Name() {
				literals = append(literals, value.Values[0].(*ast.BasicLit).Value)
			}
		}
	}
	return literals
}

const rootPath = "github.com/optlet/optlet"

// declarations parses a package of this repository.
func (t *translator) declarations(path string) (declarations []*ast.GenDecl) {
	folder, ours := strings.CutPrefix(path, rootPath)
	if !ours {
		return nil
	}
	files, _ := filepath.Glob("." + folder + "/*.go") // the pattern is well formed
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.err = err
			return nil
		}
		for _, declaration := range file.Decls {
			if general, ok := declaration.(*ast.GenDecl); ok && len(general.Specs) > 0 {
				declarations = append(declarations, general)
			}
		}
	}
	return declarations
}
