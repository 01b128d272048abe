package ir

import (
	"reflect"
	"testing"
	"unsafe"
)

func TestAnInstructionTakesAtMost32Bytes(t *testing.T) {
	var f Func
	if size := unsafe.Sizeof(f.values[0]); size > 32 {
		t.Errorf("an instruction takes %d bytes", size)
	}
}

func TestAnOperandTakesAtMost12Bytes(t *testing.T) {
	var f Func
	if size := unsafe.Sizeof(f.operands[0]) + unsafe.Sizeof(f.links[0]); size > 12 {
		t.Errorf("an operand takes %d bytes", size)
	}
}

func TestTheCollectorHasNoRecordToScan(t *testing.T) {
	var check func(typ reflect.Type)
	check = func(typ reflect.Type) {
		switch kind := typ.Kind(); {
		case kind == reflect.Struct:
			for i := range typ.NumField() {
				check(typ.Field(i).Type)
			}
		case kind > reflect.Uint64:
			t.Errorf("%v is not a plain number", typ)
		}
	}
	for _, element := range []any{record{}, Origin{}, blockRecord{}, link(0)} {
		check(reflect.TypeOf(element))
	}
}
