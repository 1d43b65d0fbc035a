"""The rules, a module to a topic. Each says what is on offer, and which events an action causes.

A function that causes events trusts its action: `decide` has already found it among the offers.
"""
