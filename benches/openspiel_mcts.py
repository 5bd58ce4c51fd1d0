"""Prints the playouts a second of CPU that OpenSpiel's C++ MCTSBot makes in Connect Four.

It plays whole games against itself as `mcts-N` does: one rollout a leaf, with proofs, after four
random moves. The arguments are the playouts a move and the number of games.
"""

import importlib
import random
import sys
import time

pyspiel = importlib.import_module("pyspiel")

playouts_a_move, games = int(sys.argv[1]), int(sys.argv[2])
game = pyspiel.load_game("connect_four")
evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
bot = pyspiel.MCTSBot(game, evaluator, 2.0, playouts_a_move, 1000, True, 1, False)
chance = random.Random(1)
playouts, start = 0, time.process_time()
for _ in range(games):
    state = game.new_initial_state()
    for _ in range(4):
        state.apply_action(chance.choice(state.legal_actions()))
    while not state.is_terminal():
        root = bot.mcts_search(state)
        playouts += root.explore_count
        state.apply_action(root.best_child().action)
print(playouts / (time.process_time() - start))
