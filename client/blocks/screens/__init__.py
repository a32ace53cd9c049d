"""The screens of the sliding-block race."""
