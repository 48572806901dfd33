// Package patch makes and applies the JSON Merge Patches (RFC 7386) by which
// recorded states change. This runs at every tick of every trial, so it works on
// the encoded text: decoding both states, as the usual libraries do, would cost
// many times more than the game itself.
package patch

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// present lists an object's members without its nulls, which count as absent.
func present(list []Member, object string) []Member {
	return slices.DeleteFunc(Members(list, object), func(m Member) bool { return m.Value == "null" })
}

// few is the most members that are worth searching one by one.
const few = 64

// pair calls visit for each key of either list, those of a first, with "" for
// the side that lacks it.
func pair(a, b []Member, visit func(key, inA, inB string)) {
	var index map[string]int
	if len(b) > few {
		index = make(map[string]int, len(b))
		for i, m := range b {
			index[m.Key] = i
		}
	}
	take := func(key string, guess int) (value string) {
		if index != nil {
			guess = index[key]
		}
		for n := range min(len(b), few) {
			if m := &b[(guess+n)%len(b)]; m.Key == key {
				value, m.Key = m.Value, ""
				break
			}
		}
		return value
	}
	for i, m := range a {
		visit(m.Key, m.Value, take(m.Key, i))
	}
	for _, m := range b {
		if m.Key != "" {
			visit(m.Key, "", m.Value)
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
	dst = append(dst, '{')
	// As a rule both have the same members in the same order, and most are unchanged.
	// So only one is split, while that lasts. Each begins at the mark before a member.
	for from != to && len(to) > 1 && to[1] == '"' {
		colon := endOfText(to, 1)
		if len(from) <= colon || from[1:colon+1] != to[1:colon+1] || to[colon] != ':' {
			break
		}
		end := endOfValue(to, colon+1)
		ended := end
		if len(from) <= end || from[colon:end+1] != to[colon:end+1] {
			ended = endOfValue(from, colon+1)
			dst = appendChange(dst, to[1:colon], strings.TrimSpace(from[colon+1:ended]), strings.TrimSpace(to[colon+1:end]))
		}
		from, to = from[ended:], to[end:]
	}
	if from != to {
		dst = appendChanges(dst, from, to)
	}
	return append(dst, '}')
}

// appendChanges compares members in any order.
func appendChanges(dst []byte, from, to string) []byte {
	var bufFrom, bufTo [32]Member
	pair(present(bufFrom[:0], from), present(bufTo[:0], to), func(key, was, is string) {
		dst = appendChange(dst, key, cmp.Or(was, "null"), cmp.Or(is, "null"))
	})
	return dst
}

func appendChange(dst []byte, key, was, is string) []byte {
	switch {
	case was == is:
		return dst
	case IsObject(was) && IsObject(is):
		member := appendKey(dst, key)
		changed := AppendDiff(member, was, is)
		if string(changed[len(member):]) == noChange {
			return changed[:len(dst)] // only the order differs
		}
		return changed
	}
	return append(appendKey(dst, key), is...)
}

// Equal reports whether two objects differ only in their order and their nulls.
func Equal(a, b []byte) bool {
	return bytes.Equal(a, b) || string(AppendDiff(nil, string(a), string(b))) == noChange
}
