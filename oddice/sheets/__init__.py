"""What a class makes together: files of recorded rolls, exports, and rooms."""
