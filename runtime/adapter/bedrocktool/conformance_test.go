package bedrocktool_test

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"

	"github.com/toolgen/toolgen/runtime/adapter/bedrocktool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

// newClient never looks for credentials, and reaches only url.
func newClient(url string) *bedrockruntime.Client {
	return bedrockruntime.New(bedrockruntime.Options{
		Region: "us-east-1", BaseEndpoint: &url, Retryer: aws.NopRetryer{},
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test"}, nil
		}),
	})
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
