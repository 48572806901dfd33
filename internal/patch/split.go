package patch

import "strings"

// A Member is one of an object's, with both parts as they are encoded.
type Member struct{ Key, Value string }

// Members appends those of an object, which must be valid JSON. It only finds
// where values end: a JSON library would decode each one, at thrice the cost.
func Members(list []Member, object string) []Member {
	for i := 1; i < len(object); {
		if object[i] != '"' { // between members
			i++
			continue
		}
		colon := endOfText(object, i)
		key := object[i:colon]
		colon += strings.IndexByte(object[colon:], ':')
		i = endOfValue(object, colon+1)
		list = append(list, Member{key, strings.TrimSpace(object[colon+1 : i])})
	}
	return list
}

var marks = [256]bool{'"': true, '{': true, '[': true, '}': true, ']': true, ',': true}

// endOfValue returns the index of the comma or brace after the value that begins at i.
func endOfValue(s string, i int) int {
	for depth := 0; i < len(s); i++ {
		if !marks[s[i]] {
			continue
		}
		switch s[i] {
		case '"':
			i = endOfText(s, i) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return i
			}
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
	return len(s)
}

// endOfText returns the index after the string that begins at i.
func endOfText(s string, i int) int {
	for i++; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(s)
}
