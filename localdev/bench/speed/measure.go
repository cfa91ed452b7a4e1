package main

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/localdev/bench/internal/usage"
)

// driver keeps one table busy until ctx ends, and notes each move.
type driver func(ctx context.Context, addr string, moves *stopwatch) error

type stopwatch struct {
	mu        sync.Mutex
	latencies []time.Duration
}

func (s *stopwatch) note(latency time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latencies = append(s.latencies, latency)
}

// take returns the moves noted since it was last called.
func (s *stopwatch) take() (latencies []time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	latencies, s.latencies = s.latencies, nil
	return latencies
}

// measure leaves out the server's CPU and memory if pid is 0.
func measure(addr string, pid int, drive driver, l load) (result, error) {
	if host, _, _ := net.SplitHostPort(addr); !net.ParseIP(host).IsLoopback() {
		return result{}, errors.New("the load goes only to a loopback address, such as 127.0.0.1:8080")
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	tables, ctx := errgroup.WithContext(ctx)
	moves := new(stopwatch)
	for range l.tables {
		tables.Go(func() error {
			if err := drive(ctx, addr, moves); ctx.Err() == nil {
				return err
			}
			return nil
		})
	}

	sleep(ctx, l.warmUp)
	before, beforeErr := usageOf(pid)
	moves.take()
	began := time.Now()
	sleep(ctx, l.duration)
	latencies, elapsed := moves.take(), time.Since(began)
	after, afterErr := usageOf(pid)
	stop()
	if err := errors.Join(tables.Wait(), beforeErr, afterErr); err != nil {
		return result{}, err
	}
	if len(latencies) == 0 {
		return result{}, errors.New("no move was made")
	}
	slices.Sort(latencies)
	count := len(latencies)
	return result{
		MovesPerSec: float64(count) / elapsed.Seconds(), CPUMsPerMove: millis(after.CPU-before.CPU) / float64(count),
		P50Ms: millis(latencies[count/2]), P99Ms: millis(latencies[count*99/100]), PeakRSSMB: after.PeakMB,
	}, nil
}

func usageOf(pid int) (usage.Usage, error) {
	if pid == 0 {
		return usage.Usage{}, nil
	}
	return usage.Of(pid)
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
