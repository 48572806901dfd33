package patch

import "slices"

// An Object takes patches in turn. It splits only the parts that they reach, and
// each of those once, so a patch costs little more than its own length.
type Object struct {
	text    string // until it is split
	members []field
	index   map[string]int // of members, once there are many
}

type field struct {
	key   string
	value Object // which need not be an object, and is empty once removed
}

// NewObject begins with an object's text, which must be valid JSON.
func NewObject(text string) Object { return Object{text: text} }

// Apply changes it by a patch, which must be valid JSON.
func (o *Object) Apply(patch string) {
	var buf [16]Member
	if o.members == nil {
		split := present(buf[:0], o.text)
		o.text, o.members = "", make([]field, len(split))
		for i, m := range split {
			o.members[i] = field{m.Key, Object{text: m.Value}}
		}
	}
	for _, change := range Members(buf[:0], patch) {
		switch value := o.member(change.Key); {
		case change.Value == "null":
			*value = Object{}
		case IsObject(change.Value) && (value.members != nil || IsObject(value.text)):
			value.Apply(change.Value)
		default:
			*value = Object{text: change.Value}
		}
	}
}

// member finds one, or adds it. One that is removed keeps its place, so that
// what comes and goes, such as a shell, returns to where its game saves it.
func (o *Object) member(key string) *Object {
	if o.index == nil && len(o.members) > few {
		o.index = make(map[string]int, len(o.members))
		for i, f := range o.members {
			o.index[f.key] = i
		}
	}
	i, found := o.index[key]
	if o.index == nil {
		i = slices.IndexFunc(o.members, func(f field) bool { return f.key == key })
		found = i >= 0
	}
	if !found {
		i, o.members = len(o.members), append(o.members, field{key: key})
		if o.index != nil {
			o.index[key] = i
		}
	}
	return &o.members[i].value
}

func (o *Object) absent() bool { return o.text == "" && o.members == nil }

// Append appends its text.
func (o *Object) Append(dst []byte) []byte {
	if o.members == nil {
		return append(dst, o.text...)
	}
	dst = append(dst, '{')
	for i := range o.members {
		if f := &o.members[i]; !f.value.absent() {
			dst = f.value.Append(appendKey(dst, f.key))
		}
	}
	return append(dst, '}')
}
