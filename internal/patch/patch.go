// Package patch makes and applies the JSON Merge Patches (RFC 7386) by which
// recorded states change. This runs at every tick of every trial, so it works on
// the encoded text: decoding both states, as the usual libraries do, would cost
// many times more than the game itself.
package patch

import (
	"bytes"

	"github.com/tidwall/gjson"
)

type member struct{ key, value string } // both as encoded

// members splits an object, leaving out nulls unless it is a patch.
func members(buf []member, object string, keepNull bool) []member {
	gjson.Parse(object).ForEach(func(key, value gjson.Result) bool {
		if keepNull || value.Type != gjson.Null {
			buf = append(buf, member{key.Raw, value.Raw})
		}
		return true
	})
	return buf
}

// pair calls visit for each key of either list, those of a first, with "" for
// the side that lacks it.
func pair(a, b []member, visit func(key, inA, inB string)) {
	const few = 64
	var index map[string]int
	if len(b) > few {
		index = make(map[string]int, len(b))
		for i, m := range b {
			index[m.key] = i
		}
	}
	take := func(key string, guess int) (value string) {
		if index != nil {
			guess = index[key]
		}
		for n := range min(len(b), few) {
			if m := &b[(guess+n)%len(b)]; m.key == key {
				value, m.key = m.value, ""
				break
			}
		}
		return value
	}
	for i, m := range a {
		visit(m.key, m.value, take(m.key, i))
	}
	for _, m := range b {
		if m.key != "" {
			visit(m.key, "", m.value)
		}
	}
}

// IsObject reports whether an encoded value is one.
func IsObject(value string) bool { return value != "" && value[0] == '{' }

func appendKey(dst []byte, key string) []byte {
	if dst[len(dst)-1] != '{' {
		dst = append(dst, ',')
	}
	return append(append(dst, key...), ':')
}

const noChange = "{}"

// AppendDiff appends the patch that turns one object into another.
func AppendDiff(dst []byte, from, to string) []byte {
	var bufFrom, bufTo [32]member
	dst = append(dst, '{')
	pair(members(bufFrom[:0], from, false), members(bufTo[:0], to, false), func(key, was, is string) {
		switch {
		case was == is:
		case is == "":
			dst = append(appendKey(dst, key), "null"...)
		case IsObject(was) && IsObject(is):
			before := len(dst)
			dst = appendKey(dst, key)
			start := len(dst)
			if dst = AppendDiff(dst, was, is); string(dst[start:]) == noChange {
				dst = dst[:before] // only the order differs
			}
		default:
			dst = append(appendKey(dst, key), is...)
		}
	})
	return append(dst, '}')
}

// AppendPatched appends the object that results from applying a patch.
func AppendPatched(dst []byte, object, patch string) []byte {
	var bufObject, bufPatch [32]member
	dst = append(dst, '{')
	pair(members(bufObject[:0], object, false), members(bufPatch[:0], patch, true), func(key, was, change string) {
		switch {
		case change == "null":
		case change == "":
			dst = append(appendKey(dst, key), was...)
		case IsObject(was) && IsObject(change):
			dst = AppendPatched(appendKey(dst, key), was, change)
		default:
			dst = append(appendKey(dst, key), change...)
		}
	})
	return append(dst, '}')
}

// Equal reports whether two objects differ only in their order and their nulls.
func Equal(a, b []byte) bool {
	return bytes.Equal(a, b) || string(AppendDiff(nil, string(a), string(b))) == noChange
}
