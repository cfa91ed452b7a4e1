// Package loose reads JSON bodies as models and people really type them. What
// has one meaning is accepted, and what is ambiguous is refused with its cause.
package loose

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/engine"
)

// Object is a JSON object whose fields are taken one by one. Field names are
// in lower case, and a null counts as left out. The first fault sticks, for Err.
type Object struct {
	path   string
	fields []field
	asked  []string
	fault  *error
}

type field struct {
	name  string
	value jsontext.Value
}

// Parse reads a body that is exactly one JSON object.
func Parse(body []byte) (*Object, error) {
	body, err := toUTF8(body)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(body)) == 0 {
		return nil, engine.Errorf(engine.BadJSON, "The body is empty. Send one JSON object.")
	}
	object := &Object{fault: new(error)}
	return object, object.read(body)
}

func (o *Object) read(data []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	if token, err := decoder.ReadToken(); err != nil {
		return syntaxError(err)
	} else if token.Kind() != '{' {
		return engine.Errorf(engine.BadJSON, "The body must be one JSON object, in braces.")
	}
	seen := map[string]bool{}
	for decoder.PeekKind() != '}' {
		key, err := decoder.ReadToken()
		if err != nil {
			return syntaxError(err)
		}
		name := word(key.String())
		if seen[name] {
			return repeatedKey(o.path + name)
		}
		seen[name] = true
		value, err := decoder.ReadValue()
		if err != nil {
			return syntaxError(err)
		}
		if value.Kind() != 'n' {
			o.fields = append(o.fields, field{name, value.Clone()})
		}
	}
	if _, err := decoder.ReadToken(); err != nil {
		return syntaxError(err)
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return engine.Errorf(engine.BadJSON, "Something follows the JSON object. Send one object, and nothing after it.")
	}
	return nil
}

func syntaxError(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok || errors.Is(err, io.ErrUnexpectedEOF):
		return engine.Errorf(engine.BadJSON, "The body is not valid JSON: it ends before the object is closed.")
	case errors.Is(err, jsontext.ErrDuplicateName):
		return repeatedKey(syntax.JSONPointer.LastToken())
	}
	return engine.Errorf(engine.BadJSON, "The body is not valid JSON: %s, at byte %d.", syntax.Err, syntax.ByteOffset)
}

func repeatedKey(name string) error {
	return engine.Errorf(engine.BadJSON, "The key %s is given twice. Send it once.", engine.Quote(name))
}

// Err returns the first fault in the body, wherever it was found.
func (o *Object) Err() error { return *o.fault }

// Refuse records a fault of one field, as in "must be a list".
func (o *Object) Refuse(name, format string, args ...any) {
	o.fail(engine.Errorf(engine.Invalid, "%s %s.", engine.Quote(o.path+name), fmt.Sprintf(format, args...)))
}

func (o *Object) fail(err error) {
	if *o.fault == nil {
		*o.fault = err
	}
}

// RefuseOthers records a fault if any field has not been taken.
func (o *Object) RefuseOthers() {
	if len(o.fields) > 0 {
		o.Refuse(o.fields[0].name, "is not a known field. The fields are %s", strings.Join(o.asked, ", "))
	}
}

// take removes a field and returns its value, or nil.
func (o *Object) take(name string) jsontext.Value {
	o.asked = append(o.asked, name)
	i := slices.IndexFunc(o.fields, func(f field) bool { return f.name == name })
	if i < 0 {
		return nil
	}
	value := o.fields[i].value
	o.fields = slices.Delete(o.fields, i, i+1)
	return value
}

// Objects takes a list of objects.
func (o *Object) Objects(name, example string) (objects []*Object) {
	for i, item := range o.list(name, "objects, such as ["+example+"]") {
		objects = append(objects, o.child(fmt.Sprintf("%s[%d]", name, i), item, example))
	}
	return objects
}

// Names takes a list of strings, each as Name would.
func (o *Object) Names(name, example string) (names []string) {
	for _, item := range o.list(name, "strings, such as "+example) {
		if item.Kind() != '"' && item.Kind() != '0' {
			o.Refuse(name, "must be a list of strings, such as %s", example)
		}
		names = append(names, strings.TrimSpace(literal(item)))
	}
	return names
}

// Words takes a list of keywords, in any letter case.
func (o *Object) Words(name, example string) []string {
	words := o.Names(name, example)
	for i := range words {
		words[i] = word(words[i])
	}
	return words
}

func (o *Object) list(name, of string) (items []jsontext.Value) {
	value := o.take(name)
	if value == nil {
		return nil
	}
	if value.Kind() != '[' {
		o.Refuse(name, "must be a list of %s", of)
		return nil
	}
	// The whole body has been checked, so these reads cannot fail.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(value))
	_, _ = decoder.ReadToken()
	for decoder.PeekKind() != ']' {
		item, _ := decoder.ReadValue()
		items = append(items, item.Clone())
	}
	return items
}

// Ints takes an object of whole numbers.
func (o *Object) Ints(name, example string) map[string]int {
	value := o.take(name)
	if value == nil {
		return nil
	}
	object := o.child(name, value, example)
	ints, others := object.Rest()
	if len(others) > 0 {
		object.Refuse(others[0], "must be a whole number")
	}
	return ints
}

// Rest returns the fields not yet taken: the whole numbers, and the others' names.
func (o *Object) Rest() (ints map[string]int, others []string) {
	for _, f := range o.fields {
		number, ok := wholeNumber(f.value)
		if !ok {
			others = append(others, f.name)
			continue
		}
		if ints == nil {
			ints = map[string]int{}
		}
		ints[f.name] = number
	}
	return ints, others
}

func (o *Object) child(name string, value jsontext.Value, example string) *Object {
	child := &Object{path: o.path + name + ".", fault: o.fault}
	if value.Kind() != '{' {
		o.Refuse(name, "must be an object, such as %s", example)
	} else if err := child.read(value); err != nil {
		o.fail(err)
	}
	return child
}
