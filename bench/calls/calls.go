// Package calls builds the arguments that the contenders are timed on.
package calls

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/build"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolgen/toolgen/bench/workload"
)

// Call is one workload, with the floors that toolgen is held to on it.
type Call struct {
	Title, Name string
	Arguments   [][]byte // the same call with its keys in several orders; contenders take them in turn
	Invalid     []byte   // well formed and well typed, but against the schema

	MostAllocations float64 // of a call with no options, and a context that cannot be canceled
}

const keyOrders = 16

// All returns the workloads. Their JSON has spaces, and keys in any order, as a model's has.
func All() ([]Call, error) {
	source, err := sourceCode()
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	object := func(members ...string) string {
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return "{" + strings.Join(members, ", ") + "}"
	}
	variants := func(write func() string) (all [][]byte) {
		for range keyOrders {
			all = append(all, []byte(write()))
		}
		return all
	}
	order := func() string {
		var items []string
		for i, p := range workload.ListProducts(workload.Query{Limit: 20}).Products {
			items = append(items, object(
				fmt.Sprintf(`"sku": %q`, p.SKU), fmt.Sprintf(`"name": %q`, p.Name), fmt.Sprintf(`"quantity": %d`, 1+i%7),
				fmt.Sprintf(`"price": %v`, p.Price), fmt.Sprintf(`"shipping": %q`, []string{"post", "courier", "pickup"}[i%3]),
			))
		}
		return object(`"customer": 482913`, `"items": [`+strings.Join(items, ", ")+`]`)
	}
	return []Call{
		{"100 B: a pattern, an enum, a note", workload.ToolCreateReturn, variants(func() string {
			return object(`"order_id": "1042"`, `"reason": "wrong_item"`, `"notes": "I ordered the blue one, and a red one came."`)
		}), []byte(`{"order_id": "10420", "reason": "size"}`), 5},
		{"2 KB: 20 nested items", workload.ToolPlaceOrder, variants(order), []byte(`{"customer": 1, "items": []}`), 12},
		{"64 KB of source code", workload.ToolWriteFile, variants(func() string {
			return object(`"path": "net/http/server.go"`, `"content": `+source)
		}), []byte(`{"path": "` + strings.Repeat("a", 201) + `", "content": ""}`), 5},
		{"a result of 100 structs", workload.ToolListProducts, [][]byte{[]byte(`{"limit": 100}`)}, []byte(`{"limit": 0}`), 4},
	}, nil
}

// sourceCode returns the first 64 KB of a real Go file, as a JSON string.
func sourceCode() (string, error) {
	text, err := os.ReadFile(filepath.Join(build.Default.GOROOT, "src", "net", "http", "server.go"))
	if err != nil {
		return "", err
	}
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(string(text[:min(len(text), 64<<10)]))
	return strings.TrimSpace(quoted.String()), err
}
