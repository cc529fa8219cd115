"""How the strategies draw their values. Every draw shrinks towards the plainest choice."""
