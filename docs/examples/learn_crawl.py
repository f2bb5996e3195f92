"""Learn with a table when to eat in a small crawl, and compare the result with best play."""

import random
from collections import Counter, defaultdict

from dicegames import Seeded, crawl, envs, solve

Situation = tuple[crawl.Phase, int]  # The phase, and the life.

# Every trap fires here, so it matters when the traveller eats.
RULES = crawl.Rules(
    levels=1, life=2, max_life=2, monsters=1, traps=3, meat=5, hearts=1, empty=0, trap_up_to=6
)


def learn(episodes: int, seed: int = 0) -> set[Situation]:
    """Return the situations in which eating paid, by Monte Carlo control."""
    env, rng = envs.gym(crawl, RULES), random.Random(seed)
    eat = env.actions.index(crawl.Eat())
    total = defaultdict[tuple[Situation, bool], float](float)
    tries = Counter[tuple[Situation, bool]]()

    def eating_pays(situation: Situation) -> bool:
        eating, going_on = (total[situation, x] / (tries[situation, x] or 1) for x in (True, False))
        return eating > going_on

    for episode in range(episodes):
        observation, info = env.reset(seed=None if episode else seed)
        choices: list[tuple[Situation, bool]] = []
        reward, ended = 0.0, False
        while not ended:
            action = int(info["action_mask"].argmax())  # The first free coin, or the roll.
            if info["action_mask"][eat]:
                phase, life = (observation[env.fields[name]] for name in ("phase", "life"))
                situation = list(crawl.Phase)[phase.argmax()], int(life[0])
                eats = rng.random() < 0.5 if rng.random() < 0.3 else eating_pays(situation)
                choices.append((situation, eats))
                action = eat if eats else action
            observation, reward, terminated, truncated, info = env.step(action)
            ended = terminated or truncated
        for choice in choices:
            total[choice] += reward
            tries[choice] += 1
    return {situation for situation, _ in tries if eating_pays(situation)}


def chance(situations: set[Situation]) -> float:
    """Return the exact chance to win of a traveller who eats in these situations."""

    def bot(
        state: crawl.State, actions: tuple[crawl.Action, ...], rng: random.Random
    ) -> crawl.Action:
        hungry = (state.phase, state.life) in situations and crawl.Eat() in actions
        return crawl.Eat() if hungry else actions[0]

    return solve(crawl, crawl.new(RULES, Seeded(0)), players=bot)[0]


def main() -> None:
    learned = learn(episodes=3000)
    print("Eats in (phase, life):", sorted(learned))
    print(f"never eating {chance(set()):.2%}")
    print(f"learned      {chance(learned):.2%}")
    print(f"best play    {crawl.odds(crawl.new(RULES, Seeded(0)))[0]:.2%}")


if __name__ == "__main__":
    main()
