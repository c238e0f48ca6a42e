package lint

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWeakDescriptions(t *testing.T) {
	for _, text := range []string{
		"get order", "Gets the order.", "get_order gets an order", "Lookup gets an order.", "Retrieves the given orders.",
		"This tool is used to get an order.", "get_order", "get_order ...", "…", "Does some stuff.", "Returns the thing.",
		"TODO", "todo: write this when the API settles", "TODO describe what this one does", "get_order TODO write more words here",
		"FIXME(ann): out of date since March", "Lorem ipsum dolor sit amet.", "Your description goes here.",
		"获取订单", "注文を取得します。", "ดึงคำสั่งซื้อ", "주문을 조회합니다.", "Получить заказ.", "جَلْبُ الطَّلَبِ", "מחזיר הזמנה", "ऑर्डर लाएँ",
	} {
		assert.NotEmpty(t, weakness("get_order", "Lookup", text), text)
	}
	assert.NotEmpty(t, weakness("listCategories", "List", "Listing of the category."))
	assert.NotEmpty(t, weakness("stop_process", "Stop", "Stopping the processes."))
}

func TestGoodDescriptions(t *testing.T) {
	for _, text := range []string{
		"Counts the words in a text.", "Считает слова в тексте.", "统计文本中的字数。", "テキストの単語を数えます。", "นับจำนวนคำในข้อความ",
		"텍스트의 단어 수를 셉니다.", "يحسب كلمات النص.", "סופר מילים בטקסט.", "पाठ में शब्द गिनता है।", "Laskee tekstin sanat.",
	} {
		assert.Empty(t, weakness("word_count", "WordCount", text), text)
	}
	for _, c := range [][3]string{
		{"repeat", "Repeat", "Repeats an ID several times."},
		{"add", "Add", "Add adds two numbers."},
		{"reverse", "Reverse", "Reverses a string."},
		{"search", "Search", "Search the web."},
		{"search", "Search", "Search books by author."},
		{"count", "CountWordsInText", "Counts the words in a text."},
		{"list_todos", "List", "TODO comments in the repository, newest first."},
		{"list_items", "List", "Todo items of the current user."},
		{"describe", "Describe", "Description of a product, as the shop shows it."},
	} {
		assert.Empty(t, weakness(c[0], c[1], c[2]), c[2])
	}
}

func TestSimilarDescriptions(t *testing.T) {
	const tail = " a conversation on an issue, so that only people with write access may change who comments, reacts, votes or edits there."
	for name, c := range map[string]struct {
		first, second string
		similar       bool
	}{
		"the same":            {"Locks" + tail, "Locks" + tail, true},
		"but for its opening": {"Lock returns" + tail, "Unlock returns" + tail, true},
		"one stray word":      {"Locks" + tail, "Locks, quickly," + tail, true},
		"a word of the name":  {"Locks" + tail, "Unlocks" + tail, false},
		"one short template":  {"Lists the branches of a repository.", "Lists the tags of a repository.", false},
		"deprecated":          {"Locks" + tail, "Locks" + tail + "\n//tool:deprecated Use lock.", false},
		"silenced on one":     {"Locks" + tail + "\n//tool:nolint similar-descriptions", "Locks" + tail, false},
		"the same in Chinese": {"根据订单号查询订单状态。", "根据订单号查询订单状态", true},
		"other Chinese":       {"根据订单号查询订单状态。", "根据订单号查询退款金额。", false},
	} {
		t.Run(name, func(t *testing.T) {
			var want []string
			if c.similar {
				want = []string{"similar-descriptions Unlock"}
			}
			assert.Equal(t, want, lintAll(t, "// "+c.first+"\n//tool:name lock\nfunc Lock() {}\n\n// "+c.second+"\n//tool:name unlock\nfunc Unlock() {}"))
		})
	}
}
