package lambdastack

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/aws/aws-lambda-go/events"
)

const (
	pollEvery = 250 * time.Millisecond

	// shards is how many partitions a new on-demand table has.
	shards = 4
)

// poller stands in for Lambda's reader of a stream. Each shard has as many lanes
// as the parallelization factor, and each lane has one batch under way at a time.
type poller struct {
	*Mapping
	stack  *Stack
	invoke invoker
	lanes  [shards][]*lane
}

type lane struct {
	mu      sync.Mutex
	waiting []StreamRecord
}

func startPoller(s *Stack, m *Mapping, invoke invoker) *poller {
	p := &poller{Mapping: m, stack: s, invoke: invoke}
	for shard := range p.lanes {
		for range m.ParallelizationFactor {
			l := &lane{}
			p.lanes[shard] = append(p.lanes[shard], l)
			go p.poll(l)
		}
	}
	return p
}

// offer queues a record that passes the filter. Only the records of one item are sure to
// stay in order, as with Lambda, and not those of a partition.
func (p *poller) offer(record StreamRecord) {
	if !p.accepts(record) {
		return
	}
	l := p.lanes[hash(record.partition, shards)][hash(record.item, p.ParallelizationFactor)]
	delays := []time.Duration{0}
	if deliveries := p.stack.config.Deliveries; deliveries != nil {
		delays = deliveries(record)
	}
	for _, delay := range delays {
		p.stack.unsettled.Add(1)
		if delay <= 0 {
			l.add(record)
		} else {
			time.AfterFunc(delay, func() { l.add(record) })
		}
	}
}

func (l *lane) add(record StreamRecord) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = append(l.waiting, record)
}

func (l *lane) take(limit int) (batch []StreamRecord) {
	l.mu.Lock()
	defer l.mu.Unlock()
	// Half of Lambda's limit leaves room for what surrounds each change.
	for size := 0; len(l.waiting) > 0 && len(batch) < limit && size < maxPayload/2; l.waiting = l.waiting[1:] {
		batch, size = append(batch, l.waiting[0]), size+l.waiting[0].Change.SizeBytes
	}
	return batch
}

func (p *poller) poll(l *lane) {
	for p.stack.pause(pollEvery) {
		for batch := l.take(p.BatchSize); len(batch) > 0; batch = l.take(p.BatchSize) {
			p.deliver(batch, 0)
			p.stack.unsettled.Add(-int64(len(batch)))
		}
	}
}

// deliver invokes the function with a batch, and retries until each record is done or
// discarded. Neither a throttle nor a split counts as a failure.
func (p *poller) deliver(batch []StreamRecord, failures int) {
	for delay := time.Duration(0); p.stack.pause(delay); delay = pollEvery << min(failures, 2) {
		if batch = p.dropExpired(batch, failures); len(batch) == 0 {
			return
		}
		event, _ := json.Marshal(object{"Records": batch})
		run := p.invoke(p.Function, event)
		done, err := p.checkpoint(batch, run)
		switch batch = batch[done:]; {
		case len(batch) == 0:
			return
		case errors.Is(err, errThrottled):
			continue
		case err != nil && p.BisectBatchOnFunctionError && len(batch) > 1:
			p.deliver(batch[:len(batch)/2], failures)
			p.deliver(batch[len(batch)/2:], failures)
			return
		}
		if failures++; p.MaximumRetryAttempts >= 0 && failures > p.MaximumRetryAttempts {
			p.discard(batch, "RetryAttemptsExhausted", failures)
			return
		}
	}
}

// checkpoint returns how many records are done, or why the whole batch failed.
func (p *poller) checkpoint(batch []StreamRecord, run Invocation) (done int, _ error) {
	var reply events.DynamoDBEventResponse
	if run.Err == nil && slices.Contains(p.FunctionResponseTypes, "ReportBatchItemFailures") {
		run.Err = json.Unmarshal(run.Reply, &reply)
	}
	if run.Err != nil {
		return 0, run.Err
	}
	done = len(batch)
	for _, failure := range reply.BatchItemFailures {
		i := slices.IndexFunc(batch, func(r StreamRecord) bool { return r.Change.SequenceNumber == failure.ItemIdentifier })
		if i < 0 {
			return 0, fmt.Errorf("the batch has no record %q", failure.ItemIdentifier)
		}
		done = min(done, i)
	}
	return done, nil
}

func (p *poller) dropExpired(batch []StreamRecord, failures int) []StreamRecord {
	limit, old := time.Duration(p.MaximumRecordAgeInSeconds)*time.Second, 0
	for limit > 0 && old < len(batch) && time.Since(batch[old].at) > limit {
		old++
	}
	if old > 0 {
		p.discard(batch[:old], "RecordAgeExceeded", failures)
	}
	return batch[old:]
}

func (p *poller) discard(batch []StreamRecord, condition string, attempts int) {
	event, _ := json.Marshal(object{"Records": batch})
	p.stack.giveUp(Failure{p.DestinationConfig.OnFailure.Destination, p.Function, condition, attempts, event})
}
