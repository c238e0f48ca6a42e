package columns

import (
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func call(t *testing.T, d *tool.Dispatcher, name, arguments string) tool.Result {
	return d.Dispatch(t.Context(), tool.Call{Name: name, Arguments: []byte(arguments)})
}

func marshal(t *testing.T, value any) string {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

// outputCheck returns a check of JSON against the output schema of the first tool.
func outputCheck(t *testing.T, d *tool.Dispatcher) func(string) {
	parse := func(text string) any {
		doc, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		return doc
	}
	c := jsonschema.NewCompiler()
	c.AssertFormat()
	require.NoError(t, c.AddResource("urn:schema", parse(d.Definitions(t.Context())[0].OutputSchema)))
	schema := c.MustCompile("urn:schema")
	return func(value string) { assert.NoError(t, schema.Validate(parse(value))) }
}

func randomRow(r *rand.Rand) Row {
	valid := func() bool { return r.IntN(4) > 0 }
	moment := time.Unix(r.Int64N(1<<33), 1000*r.Int64N(1e6)).In(time.FixedZone("", 1800*r.IntN(20)))
	var id [16]byte
	for i := range id {
		id[i] = byte(r.Uint32())
	}
	return Row{
		pgtype.Bool{Bool: valid(), Valid: valid()},
		pgtype.Float4{Float32: float32(r.NormFloat64()), Valid: valid()},
		pgtype.Float8{Float64: r.NormFloat64(), Valid: valid()},
		pgtype.Int2{Int16: int16(r.Uint32()), Valid: valid()},
		pgtype.Int4{Int32: int32(r.Uint32()), Valid: valid()},
		pgtype.Int8{Int64: int64(r.Uint64()), Valid: valid()},
		pgtype.Text{String: strings.Repeat("é\"", r.IntN(3)), Valid: valid()},
		pgtype.Uint32{Uint32: r.Uint32(), Valid: valid()},
		pgtype.UUID{Bytes: id, Valid: valid()},
		pgtype.Numeric{Int: big.NewInt(int64(r.Uint64())), Exp: r.Int32N(60) - 30, Valid: valid()},
		pgtype.Date{Time: moment, Valid: valid()},
		pgtype.Timestamptz{Time: moment, Valid: valid()},
	}
}

func TestRowsAgreeWithTheirOwnMethods(t *testing.T) {
	var table Table
	d := tool.NewDispatcher(NewTools(&table))
	check, random := outputCheck(t, d), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		table.Row = randomRow(random)
		stored, sent := marshal(t, table.Row), marshal(t, randomRow(random))
		result := call(t, d, ToolSwap, sent)
		require.Equal(t, stored, result.Text())
		require.Equal(t, sent, marshal(t, table.Row))
		check(result.Text())
	}
}

func TestResultsKeepInfinityAndNaN(t *testing.T) {
	for _, row := range []Row{
		{Numeric: pgtype.Numeric{NaN: true, Valid: true}, Date: pgtype.Date{InfinityModifier: pgtype.Infinity, Valid: true}},
		{
			Numeric:     pgtype.Numeric{InfinityModifier: pgtype.NegativeInfinity, Valid: true},
			Timestamptz: pgtype.Timestamptz{InfinityModifier: pgtype.NegativeInfinity, Valid: true},
		},
	} {
		d := tool.NewDispatcher(NewTools(&Table{row}))
		result := call(t, d, ToolSwap, `{}`)
		assert.Equal(t, marshal(t, row), result.Text())
		outputCheck(t, d)(result.Text())
	}
}

func TestExtras(t *testing.T) {
	d := tool.NewDispatcher(NewTools(&Table{}))
	for arguments, want := range map[string]string{
		`{}`: `{"Price":0.50}`,
		`{"Timestamp":"2026-01-31T09:30:00+02:00","Price":"1e2"}`:           `{"Timestamp":"2026-01-31T07:30:00Z","Price":100}`,
		`{"Declared":"infinity"}`:                                           `{"Price":0.50,"Declared":"infinity"}`,
		`{"Range":{"Lower":1,"LowerType":105,"UpperType":85,"Valid":true}}`: `{"Price":0.50,"Range":{"Lower":1,"Upper":null,"LowerType":105,"UpperType":85,"Valid":true}}`,
	} {
		assert.Equal(t, want, call(t, d, ToolEcho, arguments).Text())
	}
}

func TestRefusals(t *testing.T) {
	d := tool.NewDispatcher(NewTools(&Table{}))
	for property, values := range map[string][]string{
		"Numeric": {`"NaN"`, `1e2000000000`, `1e-10001`, strings.Repeat("9", 10_001)},
		"Date":    {`"infinity"`, `"2026-02-30"`},
		"UUID":    {`"123e4567e89b12d3a456426614174000"`},
		"Int2":    {`32768`},
	} {
		for _, value := range values {
			result := call(t, d, ToolSwap, `{"`+property+`":`+value+`}`)
			require.NotNil(t, result.Err, "%s %.20s", property, value)
			assert.Equal(t, tool.KindInvalidArguments, result.Err.Kind)
			assert.Equal(t, "/"+property, result.Err.Problems[0].Path)
		}
	}
}

func TestTimestampAsADate(t *testing.T) {
	d := tool.NewDispatcher(NewTools(nil))
	assert.JSONEq(t, `{"Price":0.50,"Day":"2026-01-31"}`, call(t, d, "echo", `{"Day":"2026-01-31"}`).Text())
	assert.NotNil(t, call(t, d, "echo", `{"Day":"2026-01-31T09:30:00Z"}`).Err)
}
