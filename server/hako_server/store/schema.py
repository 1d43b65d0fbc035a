"""The tables as the migrations leave them. Times are seconds since 1970."""

import sqlalchemy as sa

metadata = sa.MetaData()

rooms = sa.Table("rooms", metadata, sa.Column("code", sa.String(16), primary_key=True))

moves = sa.Table(
    "moves",
    metadata,
    sa.Column("room", sa.ForeignKey(rooms.c.code, ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("format", sa.SmallInteger, nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("vacant", sa.Boolean, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
)

presence = sa.Table(
    "presence",
    metadata,
    sa.Column("room", sa.String(16), primary_key=True),
    sa.Column("node", sa.String(32), primary_key=True),
    sa.Column("expires", sa.BigInteger, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
)
