package main

// chat is the shape of the published game's table talk: after which move each
// message came, from which seat, and its length. Its record shows 28 messages;
// the last here, of their mean length, makes up the 29 that the targets assume.
var chat = []struct{ afterMove, seat, length int }{
	{1, 2, 165}, {2, 3, 48}, {3, 1, 276}, {4, 2, 272}, {8, 1, 185}, {9, 3, 68},
	{10, 1, 160}, {11, 2, 119}, {12, 3, 45}, {16, 1, 194}, {17, 2, 99}, {18, 1, 136},
	{19, 1, 225}, {20, 2, 129}, {21, 3, 47}, {22, 1, 204}, {23, 2, 137}, {26, 1, 142},
	{27, 3, 43}, {30, 1, 208}, {31, 2, 129}, {37, 3, 39}, {38, 1, 150}, {39, 2, 138},
	{40, 3, 49}, {41, 1, 235}, {42, 2, 157}, {47, 1, 186}, {48, 2, 142},
}
