package naming_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/gen/naming"
)

func TestSnake(t *testing.T) {
	for name, want := range map[string]string{
		"":             "",
		"_":            "",
		"x":            "x",
		"orderID":      "order_id",
		"ID":           "id",
		"HTTPServer":   "http_server",
		"HTTPSProxy":   "https_proxy",
		"userIDs":      "user_ids",
		"userIDsByURL": "user_ids_by_url",
		"APIAsync":     "api_async",
		"IPv4Address":  "ipv4_address",
		"sha256Sum":    "sha256_sum",
		"line2":        "line2",
		"S3URL":        "s3_url",
		"_max__SIZE":   "max_size",
		"get-order":    "get_order",
		"größeÄndern":  "größe_ändern",
		"注文ID":         "注文_id",
		"नाम":          "नाम",
	} {
		assert.Equal(t, want, naming.Snake(name), name)
		assert.Equal(t, want, naming.Snake(want), "snake case is left as it is")
	}
}

func TestPascalAndCamel(t *testing.T) {
	for name, want := range map[string][2]string{
		"":              {"", ""},
		"get_order_id":  {"GetOrderID", "getOrderID"},
		"http-get":      {"HTTPGet", "httpGet"},
		"URLList":       {"URLList", "urlList"},
		"Box[[]*User]":  {"BoxUser", "boxUser"},
		"_2fa":          {"2fa", "2fa"},
		"ändern_straße": {"ÄndernStraße", "ändernStraße"},
	} {
		assert.Equal(t, want, [2]string{naming.Pascal(name), naming.Camel(name)}, name)
	}
}
