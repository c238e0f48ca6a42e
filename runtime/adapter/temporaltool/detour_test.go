package temporaltool

import (
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/workflow"
)

// detour sends the first call of each workflow to another task queue, so that a test decides which worker takes it.
type detour struct {
	interceptor.WorkerInterceptorBase
	queue string
}

func (d *detour) InterceptWorkflow(_ workflow.Context, next interceptor.WorkflowInboundInterceptor) interceptor.WorkflowInboundInterceptor {
	return &detourInbound{interceptor.WorkflowInboundInterceptorBase{Next: next}, d.queue}
}

type detourInbound struct {
	interceptor.WorkflowInboundInterceptorBase
	queue string
}

func (d *detourInbound) Init(next interceptor.WorkflowOutboundInterceptor) error {
	return d.Next.Init(&detourOutbound{interceptor.WorkflowOutboundInterceptorBase{Next: next}, d.queue})
}

type detourOutbound struct {
	interceptor.WorkflowOutboundInterceptorBase
	queue string
}

func (d *detourOutbound) ExecuteActivity(ctx workflow.Context, name string, args ...any) workflow.Future {
	if name == callActivity && d.queue != "" {
		ctx, d.queue = workflow.WithTaskQueue(ctx, d.queue), ""
	} else {
		ctx = workflow.WithScheduleToStartTimeout(ctx, 0) // The machine may be slow.
	}
	return d.Next.ExecuteActivity(ctx, name, args...)
}
