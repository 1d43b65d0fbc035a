"""The six sound cards."""

from msgspec import Struct


class SoundCards(Struct, frozen=True):
    values: tuple[int, ...] = ()
    """By position in the grid. A secret until flipped."""
    flipped: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()

    @property
    def face_up(self) -> list[int]:
        return [self.values[position] for position in self.flipped]

    @property
    def face_down(self) -> list[int]:
        """Positions, not values."""
        return [n for n in range(len(self.values)) if n not in self.flipped and n not in self.removed]

    @property
    def total(self) -> int:
        return sum(self.face_up)

    @property
    def flips_left(self) -> int:
        """4.3: the last card is never flipped."""
        return len(self.values) - len(self.flipped) - len(self.removed) - 1

    def chance_of_noise(self, noise_at: int) -> float:
        """For the next flip. It depends only on which cards are not face up, which everybody knows."""
        unseen = [value for position, value in enumerate(self.values) if position not in self.flipped]
        needed = noise_at - self.total
        return sum(value >= needed for value in unseen) / len(unseen) if unseen else 0.0
