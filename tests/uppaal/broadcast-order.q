A[] Sender.b imply (log == 921 && Three.a)
