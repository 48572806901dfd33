package export

import (
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// rowGroupCells bounds memory, since a row group is held until it is whole.
const rowGroupCells = 2 << 20

type parquetEncoder struct {
	w       *parquet.GenericWriter[any]
	columns []column

	// The writer is several times as fast when it is given many rows at once.
	values []parquet.Value
	rows   []parquet.Row
}

// orderedGroup keeps a table's order, where a [parquet.Group] sorts by name.
type orderedGroup struct {
	parquet.Group
	columns []column
}

func (g orderedGroup) Fields() []parquet.Field {
	position := func(f parquet.Field) int {
		return slices.IndexFunc(g.columns, func(c column) bool { return c.name == f.Name() })
	}
	return slices.SortedFunc(slices.Values(g.Group.Fields()), func(a, b parquet.Field) int { return position(a) - position(b) })
}

func newParquet(w io.Writer, name string, columns []column) (encoder, error) {
	nodes := map[kind]parquet.Node{
		textKind:    parquet.Encoded(parquet.String(), &parquet.RLEDictionary),
		integerKind: parquet.Int(64),
		numberKind:  parquet.Leaf(parquet.DoubleType),
		instantKind: parquet.Timestamp(parquet.Millisecond),
	}
	group := orderedGroup{parquet.Group{}, columns}
	for _, c := range columns {
		group.Group[c.name] = parquet.Optional(nodes[c.kind])
	}
	const batchRows = 256
	return &parquetEncoder{
		w:       parquet.NewGenericWriter[any](w, parquet.NewSchema(name, group), parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(int64(rowGroupCells/len(columns)))),
		columns: columns,
		values:  make([]parquet.Value, 0, batchRows*len(columns)),
	}, nil
}

func (e *parquetEncoder) add(row []cell) error {
	for i, c := range row {
		column := &e.columns[i]
		if err := column.check(c); err != nil {
			return err
		}
		value, defined := parquet.NullValue(), 1
		switch {
		case c.missing():
			defined = 0
		case column.kind == textKind:
			value = parquet.ByteArrayValue([]byte(c.format(textKind)))
		case column.kind == numberKind:
			value = parquet.DoubleValue(c.number)
		default:
			value = parquet.Int64Value(int64(c.number))
		}
		e.values = append(e.values, value.Level(0, defined, i))
	}
	e.rows = append(e.rows, e.values[len(e.values)-len(row):])
	if len(e.values) < cap(e.values) {
		return nil
	}
	return e.flush()
}

func (e *parquetEncoder) flush() error {
	_, err := e.w.WriteRows(e.rows)
	e.values, e.rows = e.values[:0], e.rows[:0]
	return err
}

func (e *parquetEncoder) finish(wanted bool) error {
	if !wanted {
		return nil
	}
	if err := e.flush(); err != nil {
		return err
	}
	return e.w.Close()
}
