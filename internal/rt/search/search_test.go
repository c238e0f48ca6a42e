package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/search"
)

func TestFindsByEveryField(t *testing.T) {
	tools := []search.Tool{
		{Name: "listHTTPHeaders"}, {Name: "get_me"}, {Name: "get_user"},
		{Name: "titled", Title: "Quarterly figures"},
		{Name: "grouped", Groups: []string{"billing"}},
		{Name: "described", Description: "Deletes a dashboard on YouTube, by userIDs."},
		{Name: "nested", InputSchema: `{"properties":{"rows":{"items":{"$ref":"#/$defs/R"}}},
			"$defs":{"R":{"properties":{"zip_code":{"description":"Where parcels go."},"enum":{"enum":["celsius",1]},"k":{"const":"hexagon"}}}}}`},
		{Name: "broken", Description: "Lists repositories.", InputSchema: "{"},
	}
	index := search.New(tools)
	for query, want := range map[string]string{
		"http": "listHTTPHeaders", "header": "listHTTPHeaders", "me": "get_me", "quarter": "titled", "bills": "grouped",
		"deleting dashboards": "described", "youtube": "described", "id": "described", "dashbord": "described", "repo": "broken",
		"zipCode": "nested", "zipcode": "nested", "parcel": "nested", "Celsius": "nested", "hexagon": "nested",
	} {
		found := index.Search(query, 1, nil)
		require.Len(t, found, 1, query)
		assert.Equal(t, want, tools[found[0]].Name, query)
	}
	for _, query := range []string{"", " ?! ", "zebra", "properties"} {
		assert.Empty(t, index.Search(query, 5, nil), query)
	}
}

func TestFindsInAnyScript(t *testing.T) {
	cases := [][]string{ // A description, and then queries for it.
		{"查询城市的天气预报", "北京明天天气怎么样", "天气"},
		{"给猫拍照片", "猫"},
		{"指定したデータベースを削除します", "削除", "ﾃﾞｰﾀﾍﾞｰｽ", "テ\u3099ータ"},
		{"ค้นหาร้านอาหารใกล้เคียง", "อาหาร"},
		{"사용자의 주문을 취소합니다", "주문 취소", "\u110c\u116e\u1106\u116e\u11ab"},
		{"Réserve un hôtel près du café", "HOTEL", "cafe\u0301", "ＣＡＦＥ"},
		{"Größe der Wettervorhersage", "GRÖSSE", "vorhersage"},
		{"Отправляет счёт клиенту", "СЧЕТ", "клиент"},
		{"Ο καιρός σήμερα", "ΚΑΙΡΟΣ"},
		{"يرسل الرِّسَالَة", "رسالة"},
		{"मौसम की जानकारी", "मौसम"},
		{"Đặt vé ở İzmir", "dat", "izmir"},
		{"通过API发送", "api"},
	}
	var tools []search.Tool
	for _, c := range cases {
		tools = append(tools, search.Tool{Description: c[0]})
	}
	index := search.New(tools)
	for i, c := range cases {
		for _, query := range c[1:] {
			assert.Equal(t, []int{i}, index.Search(query, 1, nil), query)
		}
	}
}

func TestOrder(t *testing.T) {
	index := search.New([]search.Tool{
		{Name: "a", InputSchema: `{"description":"issue"}`}, {Name: "b", Description: "issue"}, {Name: "c", Description: "issue"},
		{Name: "get_issue_2", Description: "get issue, get issue"}, {Name: "get_issue", Description: "Reads one ticket of the tracker."},
	})
	assert.Equal(t, []int{4, 3, 1, 2, 0}, index.Search(" get_issue ", 1<<62, nil), "the name, then by weight, then by place")
	assert.Equal(t, []int{3}, index.Search("get issue", 1, nil))
	assert.Equal(t, []int{3}, index.Search("get_issue", 1, func(i int) bool { return i != 4 }))
	assert.Empty(t, index.Search("issue", 0, nil))
	assert.Empty(t, search.New(nil).Search("issue", 1, nil))
}

func TestHiddenToolsDoNotAffectTheRanking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	tools := randomTools(random, 200)
	all := search.New(tools)
	for range 20 {
		places := random.Perm(len(tools))[:1+random.IntN(len(tools))]
		slices.Sort(places)
		var visible []search.Tool
		for _, i := range places {
			visible = append(visible, tools[i])
		}
		query := sentence(random, 6, " ")
		want := search.New(visible).Search(query, 30, nil)
		require.NotEmpty(t, want)
		for i := range want {
			want[i] = places[want[i]]
		}
		assert.Equal(t, want, all.Search(query, 30, func(i int) bool { return slices.Contains(places, i) }))
	}
}

func FuzzFindsItsOwnText(f *testing.F) {
	for _, seed := range []string{"aed ies sses eedly yyy ing", "\xff\u0301ﾞ", "ǅİẞ", "ーー", "HTTPs2xx"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text += " end"
		assert.Equal(t, []int{0}, search.New([]search.Tool{{Description: text}}).Search(text, 2, nil))
	})
}

// sentence returns words of which a few are common and most are rare, as in real text.
func sentence(random *rand.Rand, words int, separator string) string {
	const consonants, vowels = "bdfgklmnprst", "aeiou"
	zipf := rand.NewZipf(random, 1.1, 3, 20_000)
	all := make([]string, words)
	for i := range all {
		for n := int(zipf.Uint64()) + 60; n > 0; n /= 60 {
			all[i] += string(consonants[n%12]) + string(vowels[n%5])
		}
	}
	return strings.Join(all, separator)
}

func randomTools(random *rand.Rand, n int) []search.Tool {
	tools := make([]search.Tool, n)
	for i := range tools {
		var properties []string
		for range 1 + random.IntN(6) {
			properties = append(properties, fmt.Sprintf(`%q:{"type":"string","description":%q}`, sentence(random, 2, "_"), sentence(random, 8, " ")))
		}
		tools[i] = search.Tool{
			Name: sentence(random, 3, "_"), Description: sentence(random, 5+random.IntN(30), " "),
			InputSchema: `{"type":"object","properties":{` + strings.Join(properties, ",") + `}}`,
		}
	}
	return tools
}

// BenchmarkIndex reports the cost of building for each tool, which should not grow with
// their number, and the time of one search as a percentage of the time to build.
func BenchmarkIndex(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		random := rand.New(rand.NewPCG(1, 1))
		tools := randomTools(random, n)
		var index *search.Index
		var build float64
		b.Run(fmt.Sprint("build/", n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				index = search.New(tools)
			}
			build = float64(b.Elapsed()) / float64(b.N)
			b.ReportMetric(build/float64(n), "ns/tool")
		})
		for _, words := range []int{10, 1000, 100_000} {
			b.Run(fmt.Sprint("search/", n, "/words=", words), func(b *testing.B) {
				if index == nil {
					b.Skip("needs the build benchmark")
				}
				query := sentence(random, words, " ")
				for b.Loop() {
					index.Search(query, 5, func(int) bool { return true })
				}
				b.ReportMetric(100*float64(b.Elapsed())/float64(b.N)/build, "%build")
			})
		}
	}
}

func TestOnlyTheStartOfALongQueryIsRead(t *testing.T) {
	index := search.New([]search.Tool{{Name: "ship"}, {Name: "refund"}})
	assert.Equal(t, []int{0}, index.Search("ship "+strings.Repeat("é ", 1<<20)+"refund", 5, nil))
	assert.Equal(t, []int{1}, index.Search(strings.Repeat("é ", 1000)+"refund", 5, nil))
}
