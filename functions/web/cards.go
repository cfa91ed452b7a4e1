package web

import "github.com/parlor/parlor/engine"

// cardFace is what is printed on a card, and what a screen reader calls it.
type cardFace struct{ Rank, Suit, Pip, Name string }

var (
	rankNames = map[byte]string{
		'2': "two", '3': "three", '4': "four", '5': "five", '6': "six", '7': "seven", '8': "eight", '9': "nine",
		'T': "ten", 'J': "jack", 'Q': "queen", 'K': "king", 'A': "ace",
	}
	suits = map[byte]cardFace{
		'c': {Suit: "clubs", Pip: "♣"}, 'd': {Suit: "diamonds", Pip: "♦"}, 'h': {Suit: "hearts", Pip: "♥"}, 's': {Suit: "spades", Pip: "♠"},
	}
)

// faceOf prints a card from some other deck by its name alone.
func faceOf(card engine.Card) cardFace {
	name := card.Name
	if len(name) != 2 || rankNames[name[0]] == "" || suits[name[1]].Suit == "" {
		return cardFace{Rank: name, Suit: "plain", Name: name}
	}
	face := suits[name[1]]
	face.Rank, face.Name = name[:1], rankNames[name[0]]+" of "+face.Suit
	if face.Rank == "T" {
		face.Rank = "10"
	}
	return face
}
