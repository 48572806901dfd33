package export

import (
	"fmt"
	"strconv"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/tidwall/gjson"
)

// A kind is the type of a column, as the codebook names it.
type kind string

const (
	textKind    kind = "text"
	integerKind kind = "integer" // which includes yes and no, as 1 and 0
	numberKind  kind = "number"
	instantKind kind = "datetime"
)

// A column is declared once, for both the file and the codebook.
type column struct {
	name      string
	kind      kind
	unit, doc string
}

// A cell's zero value is missing, which is not zero. An instant is a number of
// milliseconds since 1970.
type cell struct {
	text    string
	number  float64
	numeric bool
}

func numberCell(n float64) cell { return cell{number: n + 0, numeric: true} } // adding zero drops the sign of -0

func (c cell) missing() bool { return !c.numeric && c.text == "" }

func (c cell) instant() time.Time { return time.UnixMilli(int64(c.number)).UTC() }

// format writes a cell out as text.
func (c cell) format(k kind) string {
	switch {
	case !c.numeric:
		return c.text
	case k == instantKind:
		return c.instant().Format("2006-01-02T15:04:05.000Z")
	}
	return strconv.FormatFloat(c.number, 'f', -1, 64)
}

func cellOf(value any) cell {
	switch v := value.(type) {
	case nil:
		return cell{}
	case cell:
		return v
	case string:
		return cell{text: v}
	case bool:
		if v {
			return numberCell(1)
		}
		return numberCell(0)
	case int:
		return numberCell(float64(v))
	case uint64: // a study's seeds have 48 bits, so that every reader holds them exactly
		return numberCell(float64(v))
	case float64:
		return numberCell(v)
	case game.Millis:
		return numberCell(float64(v))
	case *game.Millis:
		return optional(v)
	case *float64:
		return optional(v)
	case *bool:
		return optional(v)
	case *int:
		return optional(v)
	case time.Time:
		if v.IsZero() {
			return cell{}
		}
		return numberCell(float64(v.UnixMilli()))
	default:
		return cell{text: fmt.Sprint(v)}
	}
}

func optional[T any](v *T) cell {
	if v == nil {
		return cell{}
	}
	return cellOf(*v)
}

// A field is a column with the way to fill it from a row of type R.
type field[R any] struct {
	column
	get func(R) any
}

func text[R any](name, doc string, get func(R) any) field[R] {
	return field[R]{column{name, textKind, "", doc}, get}
}

func integer[R any](name, doc string, get func(R) any) field[R] {
	return field[R]{column{name, integerKind, "", doc}, get}
}

func number[R any](name, unit, doc string, get func(R) any) field[R] {
	return field[R]{column{name, numberKind, unit, doc}, get}
}

func instant[R any](name, doc string, get func(R) any) field[R] {
	return field[R]{column{name, instantKind, "UTC", doc}, get}
}

func columnsOf[R any](fields []field[R]) []column {
	columns := make([]column, len(fields))
	for i, f := range fields {
		columns[i] = f.column
	}
	return columns
}

func appendRow[R any](cells []cell, fields []field[R], row R) []cell {
	for _, f := range fields {
		cells = append(cells, cellOf(f.get(row)))
	}
	return cells
}

// scalar makes a cell of a JSON value, or of none.
func scalar(raw string) cell {
	switch v := gjson.Parse(raw); v.Type {
	case gjson.Number:
		return numberCell(v.Num)
	case gjson.True, gjson.False:
		return cellOf(v.Bool())
	default:
		return cell{text: v.String()}
	}
}
