package bedrocktool_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/toolgen/toolgen/runtime/adapter/bedrocktool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

// newClient never looks for credentials, and reaches only url.
func newClient(url string) *bedrockruntime.Client {
	return bedrockruntime.New(bedrockruntime.Options{
		Region: "us-east-1", BaseEndpoint: &url, Retryer: aws.NopRetryer{}, HTTPClient: smithyhttp.ClientDoFunc(sendCopy),
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test"}, nil
		}),
	})
}

// sendCopy is for a server as quick as ours. The SDK closes a request's body once the response has begun,
// and if the transport has not yet seen the body's end by then, it drops the connection in mid-stream.
func sendCopy(request *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	return http.DefaultClient.Do(request)
}

func TestConformance(t *testing.T) {
	adapter := conformance.Adapter{Column: "Bedrock", Format: provider.Bedrock,
		Converse: func(ctx context.Context, _ *testing.T, c *conformance.Conversation) error {
			client, input := newClient(c.URL), question("model", "Hello")
			input.ToolConfig = adaptertest.Must(bedrocktool.Tools(c.Dispatcher.Definitions(ctx)))
			reply, err := client.Converse(ctx, input)
			if err != nil {
				return err
			}
			_, results := bedrocktool.Dispatch(ctx, c.Dispatcher, reply)
			input.Messages = append(input.Messages, bedrocktool.Turn(reply)...)
			input.Messages = append(input.Messages, bedrocktool.Messages(c.Settle(ctx, results))...)
			_, err = client.Converse(ctx, input)
			return err
		},
	}
	conformance.RunAll(t, adapter)
	conformance.Agree(t, adapter)
}
