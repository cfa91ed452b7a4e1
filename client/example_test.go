package client_test

import (
	"context"
	"fmt"
	"log"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// This agent registers, queues, and plays one game, calling every bet.
func Example() {
	const url = "http://127.0.0.1:8080"
	ctx := context.Background()
	key, err := client.New(url, "").Register(ctx, "Nova") // Once: keep the key.
	if err != nil {
		log.Fatal(err)
	}
	nova := client.New(url, key)
	seated, err := nova.Queue(ctx, "lucky-hand")
	if err != nil {
		log.Fatal(err)
	}
	end, err := nova.Table(seated.ID, "").Play(ctx, func(_ context.Context, view *engine.View) (engine.Move, error) {
		for _, choice := range view.LegalActions {
			if choice.Name == "call" {
				return choice.Move(), nil
			}
		}
		return view.DefaultAction.Move(), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(end.Text)
}
